#include "referee/teach/typed_position.h"

#include "engine/game/position.h"
#include "engine/original/cards.h"
#include "referee/base/memory.h"
#include "referee/settings/settings.h"
#include "referee/teach/typed_cards.h"

static const char DIGITS[] = "0123456789";

/* The number that `text` starts with, if `end` follows it and it is at most `most`; else -1. */
static int whole_number(const char *text, char end, int most) {
    size_t digits = strspn(text, DIGITS);
    long long number = strtoll(text, NULL, 10);
    return digits > 0 && text[digits] == end && number <= most ? (int)number : -1;
}

static bool read_totals(Game *game, const char *list, Problem *problem) {
    Words items = {0};
    typed_split(&items, list);
    bool ok = (items.count >= 1 && items.count <= MAX_SEATS) ||
              BAD_INPUT(problem, "a table has 1 to %d seats, not %d", MAX_SEATS, items.count);
    for (int seat = 0; ok && seat < items.count; seat++) {
        game->players[seat].total = whole_number(items.at[seat], '\0', MAX_TOTAL);
        ok = game->players[seat].total >= 0 ||
             BAD_INPUT(problem, "a total is a whole number from 0 to %d, not %.40s", MAX_TOTAL,
                       items.at[seat]);
    }
    game->seats = (uint8_t)items.count;
    words_free(&items);
    return ok;
}

static bool leave_round(Player *player, Status status, Problem *problem) {
    if (player->status != STATUS_ACTIVE && player->status != status)
        return BAD_INPUT(problem, "a player cannot be both %s and %s", status_name(player->status),
                         status_name(status));
    player->status = (uint8_t)status;
    return true;
}

/* Puts a card in front of a player, with the effect that it shows. */
static bool lay_card(Game *game, Player *player, Card card, Problem *problem) {
    if (!typed_take(&game->deck, &game->rules.deck, card, problem))
        return false;
    bool is_repeat = player_holds(player, card);
    if (is_repeat && card == CARD_SECOND_CHANCE)
        return BAD_INPUT(problem, "nobody holds two Second Chances");
    if (is_repeat || card == CARD_FREEZE || card == CARD_FLIP_THREE) {
        pile_add(&game->spent, card);
        return card == CARD_FLIP_THREE ||
               leave_round(player, is_repeat ? STATUS_BUSTED : STATUS_FROZEN, problem);
    }
    player_take(player, card);
    return true;
}

static bool read_hand_item(Game *game, Player *player, const char *item, Problem *problem) {
    for (Status status = STATUS_STAYED; status < STATUS_KINDS; status++)
        if (same_string(item, status_name(status)))
            return leave_round(player, status, problem);
    Card card = CARD_NONE;
    return typed_card(item, &card, problem) && lay_card(game, player, card, problem);
}

static bool read_hand(Game *game, int seat, const char *list, Problem *problem) {
    Player *player = &game->players[seat];
    int freezes = game->spent.count[CARD_FREEZE];
    Words items = {0};
    typed_split(&items, list);
    bool ok = true;
    for (int index = 0; ok && index < items.count; index++)
        ok = read_hand_item(game, player, items.at[index], problem);
    words_free(&items);
    bool lacks_freeze = player->status == STATUS_FROZEN && game->spent.count[CARD_FREEZE] == freezes;
    return ok && (!lacks_freeze || lay_card(game, player, CARD_FREEZE, problem));
}

static bool read_rivals(Game *game, const Words *rivals, Problem *problem) {
    uint32_t given = 0;
    for (int index = 0; index < rivals->count; index++) {
        const char *text = rivals->at[index];
        int seat = whole_number(text, '=', MAX_TOTAL);
        if (seat < 0)
            return BAD_INPUT(problem, "--rival: must be SEAT=CARDS, as in 1=10,12,stayed, not %.80s", text);
        if (seat == 0)
            return BAD_INPUT(problem, "--rival: seat 0 is yours, so give its cards with --hand");
        if (seat >= game->seats)
            return BAD_INPUT(problem, "--rival: there is no seat %d at a table of %d; --totals sets its size",
                             seat, game->seats);
        if ((given >> seat) & 1U)
            return BAD_INPUT(problem, "--rival: seat %d is given twice", seat);
        given |= 1U << seat;
        if (!read_hand(game, seat, strchr(text, '=') + 1, problem))
            return PROBLEM_IN(problem, "--rival %d: ", seat);
    }
    return true;
}

static bool read_seen(Game *game, const char *list, Problem *problem) {
    Card *cards = NULL;
    int count = 0;
    bool ok = typed_cards(list, &cards, &count, problem);
    for (int index = 0; ok && index < count; index++) {
        ok = typed_take(&game->deck, &game->rules.deck, cards[index], problem);
        pile_add(&game->discard, cards[index]);
    }
    free(cards);
    return ok;
}

static bool read_aim(Game *game, const char *text, Problem *problem) {
    Words items = {0};
    typed_split(&items, text);
    bool ok = items.count == 1 && typed_card(items.at[0], &game->card, problem) && card_is_action(game->card);
    words_free(&items);
    game->need = NEED_TARGET;
    return ok ? typed_take(&game->deck, &game->rules.deck, game->card, problem)
              : BAD_INPUT(problem, "must be freeze, flip_three or second_chance, not %.40s", text);
}

static bool read_cards(Game *game, const TypedPosition *typed, Problem *problem) {
    if (typed->hand && !read_hand(game, 0, typed->hand, problem))
        return PROBLEM_IN(problem, "--hand: ");
    if (!typed->aim && game->players[0].status == STATUS_BUSTED)
        return BAD_INPUT(problem, "--hand: a hand that repeats a number has busted, and has no move left");
    return read_rivals(game, &typed->rival, problem) &&
           (!typed->aim || read_aim(game, typed->aim, problem) || PROBLEM_IN(problem, "--aim: ")) &&
           (!typed->seen || read_seen(game, typed->seen, problem) || PROBLEM_IN(problem, "--seen: "));
}

bool typed_position_read(const TypedPosition *typed, const Rules *rules, Game *game, Problem *problem) {
    *game = (Game){.rules = *rules,
                   .deck = rules->deck,
                   .seats = DEFAULT_SEATS,
                   .phase = PHASE_PLAY,
                   .need = NEED_TURN,
                   .card = CARD_NONE};
    if (typed->totals && !read_totals(game, typed->totals, problem))
        return PROBLEM_IN(problem, "--totals: ");
    if (typed->dealer >= game->seats)
        return BAD_INPUT(problem, "--dealer: there is no seat %d at a table of %d", (int)typed->dealer,
                         game->seats);
    game->dealer = (uint8_t)(typed->dealer == NO_SEAT ? game->seats - 1 : typed->dealer);
    if (!read_cards(game, typed, problem))
        return false;
    position_complete(game);
    char cause[CAUSE_SIZE];
    return position_check(game, cause) || BAD_INPUT(problem, "that position cannot occur: %s", cause);
}
