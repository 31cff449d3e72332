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

/* The next number. A failure stays set, and gives 0. */
static int take_between(Cursor *cursor, long least, long most) {
    PyObject *item =
        cursor->at < PyList_GET_SIZE(cursor->list) ? PyList_GET_ITEM(cursor->list, cursor->at) : NULL;
    int overflow = 0;
    long value = item && PyLong_Check(item) ? PyLong_AsLongAndOverflow(item, &overflow) : LONG_MIN;
    cursor->at++;
    cursor->failed |= overflow || value < least || value > most;
    return cursor->failed ? 0 : (int)value;
}

static int take(Cursor *cursor, long most) {
    return take_between(cursor, 0, most);
}

static void take_pile(Cursor *cursor, const Edition *edition, Pile *pile) {
    for (Card card = 0; card < edition->kinds; card++)
        pile_set(pile, card, take(cursor, MOST_COPIES));
}

static void take_players(Cursor *cursor, Game *game) {
    const Edition *edition = game_edition(game);
    game->seats = (uint8_t)take(cursor, MAX_SEATS);
    for (int seat = 0; seat < game->seats; seat++) {
        Player *player = &game->players[seat];
        player->total =
            take_between(cursor, RULE_SETS[game->rules.set].totals_can_fall ? -MAX_TOTAL : 0, MAX_TOTAL);
        for (unsigned hand = (unsigned)take(cursor, (1L << edition->kinds) - 1); hand; hand &= hand - 1)
            edition_hand_add(edition, player, (Card)__builtin_ctz(hand));
        player->status = (uint8_t)take(cursor, STATUS_KINDS - 1);
        if (take(cursor, 1))
            game_forfeit(game, seat);
    }
}

/* What a target is about. A card of -1 is none. */
static void take_topic(Cursor *cursor, Game *game) {
    const Edition *edition = game_edition(game);
    int card = take_between(cursor, -1, edition->kinds + edition->topics - 1);
    game->card = card < 0 ? CARD_NONE : (Card)card;
    game->picks_card = (uint16_t)take(cursor, edition->has_picks && card >= 0);
    int owner = take(cursor, game->seats - 1);
    int picked = take_between(cursor, -1, game->picks_card ? edition->kinds - 1 : -1);
    game->picked = (uint16_t)(picked < 0 ? 0 : move_pick(owner, (Card)picked));
}

static void take_pending(Cursor *cursor, Game *game) {
    int last_kind = game_edition(game)->kinds - 1;
    game->depth = (uint8_t)take(cursor, MAX_PENDING);
    for (int level = game->depth - 1; level >= 0; level--) {
        Pending *pending = &game->pending[level];
        pending->seat = (uint8_t)take(cursor, game->seats - 1);
        pending->card = (Card)take(cursor, last_kind);
        pending->draws = (uint8_t)take(cursor, MAX_WAITING);
        pending->held = (uint8_t)take(cursor, MAX_WAITING);
        for (int index = 0; index < pending->held; index++)
            pending->cards[index] = (Card)take(cursor, last_kind);
    }
}

static bool check_cards(const Game *game) {
    const Edition *edition = game_edition(game);
    bool has_number = false;
    for (Card card = 0; card < edition->kinds; card++) {
        const CardKind *kind = &edition->cards[card];
        has_number |= kind->card_class == CLASS_NUMBER && game->rules.deck.count[card] > 0;
        if (kind->makes_draw && game->rules.deck.count[card] > edition->deck->count[card])
            return REFUSE("a position holds at most %d %ss", edition->deck->count[card], kind->title);
        for (int seat = 0; seat < game->seats; seat++)
            if (!kind->is_held && player_holds(&game->players[seat], card))
                return REFUSE("seat %d holds a %s, which no hand keeps", seat, kind->title);
    }
    if (!has_number)
        return REFUSE("the position holds no number card");
    if (game->deck.size == 0 && game->need != NEED_NOTHING)
        return REFUSE("the draw pile is empty, but it is refilled before every draw and question");
    bool asks_about_topic = game->card != CARD_NONE && game->card >= edition->kinds;
    for (int seat = 0; seat < game->seats; seat++)
        if (game->players[seat].number_count >= FLIP7_NUMBERS && !asks_about_topic)
            return REFUSE("seat %d holds seven numbers, which ends the round", seat);
    return true;
}

static bool check_pending(const Game *game) {
    Pile played = game->spent;
    for (const Pending *pending = game->pending; pending < game->pending + game->depth; pending++) {
        const CardKind *kind = game_card(game, pending->card);
        if (!kind->makes_draw || played.count[pending->card]-- == 0)
            return REFUSE("a pending %s must make its seat draw, and lie among the spent cards", kind->title);
        for (int index = 0; index < pending->held; index++)
            if (!game_card(game, pending->cards[index])->is_aimed)
                return REFUSE("the card %s is never set aside", game_card(game, pending->cards[index])->name);
    }
    if (game->depth == 0 || game->need == NEED_TARGET)
        return true;
    return (game->need == NEED_CARD && game->pending[game->depth - 1].draws > 0) ||
           REFUSE("while a card is pending, the need is one of its draws or a target");
}

static bool check_need(const Game *game) {
    Move legal[MAX_LEGAL];
    char cause[CAUSE_SIZE];
    if ((game->need == NEED_TARGET) != (game->card != CARD_NONE))
        return REFUSE("`card` is an action card when the need is a target, and is empty otherwise");
    if (!layout_of(game_edition(game))->can_play_on(game, cause))
        return REFUSE("%s", cause);
    return game->need != NEED_TARGET || game_legal(game, legal) >= 2 ||
           REFUSE("fewer than two players can be picked, so nobody is asked");
}

bool fields_read(PyObject *list, Game *game) {
    Cursor cursor = {list, 0, false};
    *game = (Game){0};
    game->rules.set = (uint16_t)take(&cursor, RULE_SET_COUNT - 1);
    take_players(&cursor, game);
    take_pile(&cursor, game_edition(game), &game->deck);
    take_pile(&cursor, game_edition(game), &game->discard);
    take_pile(&cursor, game_edition(game), &game->spent);
    game->rules.target = (uint16_t)take_between(&cursor, 1, MAX_TARGET);
    game->round = take(&cursor, MAX_TOTAL);
    game->dealer = (uint8_t)take(&cursor, game->seats - 1);
    game->phase = (uint8_t)take(&cursor, PHASE_PLAY);
    game->turn = (uint8_t)take(&cursor, game->seats - 1);
    game->need = (uint8_t)take(&cursor, NEED_NOTHING);
    game->actor = (uint8_t)take(&cursor, game->seats - 1);
    take_topic(&cursor, game);
    take_pending(&cursor, game);
    if (cursor.failed)
        return REFUSE("a field of the position is out of its range");
    position_complete(game);
    return check_cards(game) && check_pending(game) && check_need(game);
}
