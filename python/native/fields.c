/* A position that a user has built or edited. Like the starter's simulator, it may hold what no real game
 * does, such as a pile without its twelves. It is refused only where the engine could not play on. */
#include "python/native/native.h"

#include "engine/game/position.h"

/* Of one card in one pile. The three piles and the hands must add up within a byte. */
enum { MOST_COPIES = 60 };

typedef struct {
    PyObject *list;
    Py_ssize_t at;
    bool failed;
} Cursor;

/* The next number, from 0 to `most`. A failure stays set, and gives 0. */
static int take(Cursor *cursor, long most) {
    PyObject *item =
        cursor->at < PyList_GET_SIZE(cursor->list) ? PyList_GET_ITEM(cursor->list, cursor->at) : NULL;
    int overflow = 0;
    long value = item && PyLong_Check(item) ? PyLong_AsLongAndOverflow(item, &overflow) : -1;
    cursor->at++;
    cursor->failed |= value < 0 || value > most;
    return cursor->failed ? 0 : (int)value;
}

static void take_pile(Cursor *cursor, Pile *pile) {
    for (Card card = 0; card < CARD_KINDS; card++)
        pile_set(pile, card, take(cursor, MOST_COPIES));
}

static void take_players(Cursor *cursor, Game *game) {
    game->seats = (uint8_t)take(cursor, MAX_SEATS);
    for (int seat = 0; seat < game->seats; seat++) {
        Player *player = &game->players[seat];
        player->total = take(cursor, MAX_TOTAL);
        for (unsigned hand = (unsigned)take(cursor, (1L << CARD_KINDS) - 1); hand; hand &= hand - 1)
            player_take(player, (Card)__builtin_ctz(hand));
        player->status = (uint8_t)take(cursor, STATUS_KINDS - 1);
        if (take(cursor, 1))
            game_forfeit(game, seat);
    }
}

static void take_pending(Cursor *cursor, Game *game) {
    game->depth = (uint8_t)take(cursor, FLIP_THREES);
    for (int level = game->depth - 1; level >= 0; level--) {
        Pending *pending = &game->pending[level];
        pending->seat = (uint8_t)take(cursor, game->seats - 1);
        pending->card = CARD_FLIP_THREE;
        pending->draws = (uint8_t)take(cursor, FLIP_THREE_DRAWS);
        pending->held = (uint8_t)take(cursor, FLIP_THREE_DRAWS);
        for (int index = 0; index < pending->held; index++)
            pending->cards[index] = (Card)take(cursor, CARD_KINDS - 1);
    }
}

static bool check_cards(const Game *game) {
    if (game->rules.deck.count[CARD_FLIP_THREE] > FLIP_THREES)
        return REFUSE("a position holds at most %d Flip Threes", FLIP_THREES);
    if (!pile_has_number(&game->rules.deck))
        return REFUSE("the position holds no number card");
    if (game->deck.size == 0 && game->need != NEED_NOTHING)
        return REFUSE("the draw pile is empty, but it is refilled before every draw and question");
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        if (player->number_count >= FLIP7_NUMBERS)
            return REFUSE("seat %d holds seven numbers, which ends the round", seat);
        if (player_holds(player, CARD_FREEZE) || player_holds(player, CARD_FLIP_THREE))
            return REFUSE("seat %d holds a Freeze or a Flip Three, which no hand keeps", seat);
    }
    return true;
}

static bool check_pending(const Game *game) {
    if (game->depth > game->spent.count[CARD_FLIP_THREE])
        return REFUSE("more Flip Threes are pending than have been played");
    for (int level = 0; level < game->depth; level++) {
        const Pending *pending = &game->pending[level];
        if (pending->draws + pending->held == 0 || pending->draws + pending->held > FLIP_THREE_DRAWS)
            return REFUSE("a pending Flip Three has one to three draws or cards");
        for (int index = 0; index < pending->held; index++)
            if (!card_is_action(pending->cards[index]))
                return REFUSE("the card %s is never set aside", card_name(pending->cards[index]));
    }
    if (game->depth == 0 || game->need == NEED_TARGET)
        return true;
    return (game->need == NEED_CARD && game->pending[game->depth - 1].draws > 0) ||
           REFUSE("while a Flip Three is pending, the need is one of its draws or a target");
}

static bool check_need(const Game *game) {
    Move legal[MAX_SEATS];
    if (game->need == NEED_TARGET ? !card_is_action(game->card) : game->card != CARD_NONE)
        return REFUSE("`card` is an action card when the need is a target, and is empty otherwise");
    return game->need != NEED_TARGET || game_legal(game, legal) >= 2 ||
           REFUSE("fewer than two players can be picked, so nobody is asked");
}

bool fields_read(PyObject *list, Game *game) {
    Cursor cursor = {list, 0, false};
    *game = (Game){0};
    take_players(&cursor, game);
    take_pile(&cursor, &game->deck);
    take_pile(&cursor, &game->discard);
    take_pile(&cursor, &game->spent);
    game->rules.set = (uint16_t)take(&cursor, RULES_REVISED);
    game->rules.target = (uint16_t)take(&cursor, MAX_TARGET);
    game->round = take(&cursor, MAX_TOTAL);
    game->dealer = (uint8_t)take(&cursor, game->seats - 1);
    game->phase = (uint8_t)take(&cursor, PHASE_PLAY);
    game->turn = (uint8_t)take(&cursor, game->seats - 1);
    game->need = (uint8_t)take(&cursor, NEED_NOTHING);
    game->actor = (uint8_t)take(&cursor, game->seats - 1);
    game->card = (Card)take(&cursor, CARD_KINDS);
    if (game->card == CARD_KINDS)
        game->card = CARD_NONE;
    take_pending(&cursor, game);
    if (cursor.failed || game->rules.target == 0)
        return REFUSE("a field of the position is out of its range");
    position_complete(game);
    return check_cards(game) && check_pending(game) && check_need(game);
}
