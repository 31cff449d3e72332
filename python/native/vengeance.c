/* All that the extension knows of the sequel's cards. */
#include "engine/game/position.h"
#include "engine/vengeance/cards.h"
#include "python/native/layout.h"

#include <limits.h>

enum { HELD_KINDS = CARD_HALF + 1, AIMED_KINDS = CARD_BONUS + 1 - NUMBER_KINDS };

typedef struct {
    float present, dealer, active, busted, forfeited, picked;
    float total, points, to_target, lead, number_count, bust_chance, gain;
    float hand[HELD_KINDS];
} SeatEntries;

typedef struct {
    float seat, just_one_more, draws, cards[FLIP_FOUR_DRAWS];
} PendingEntries;

typedef struct {
    float asked_turn, asked[AIMED_KINDS], pick_card, picked[HELD_KINDS];
    TableEntries table;
    float deck[VENGEANCE_KINDS], discard[VENGEANCE_KINDS], spent[VENGEANCE_KINDS];
    PendingEntries pending[MAX_PENDING];
    SeatEntries seats[MAX_SEATS];
} Observation;

static void write_question(const Game *game, int viewer, Observation *out) {
    out->asked_turn = (float)(game->need == NEED_TURN);
    if (game->need == NEED_TARGET)
        out->asked[game->card - NUMBER_KINDS] = 1;
    out->pick_card = game->picks_card;
    if (move_is_pick(game->picked)) {
        out->picked[move_card(game->picked)] = 1;
        out->seats[places_after(game, viewer, move_seat(game->picked))].picked = 1;
    }
}

static void write_pending(const Game *game, int viewer, PendingEntries *out) {
    for (int level = game->depth - 1; level >= 0; level--, out++) {
        const Pending *pending = &game->pending[level];
        out->seat = (float)(places_after(game, viewer, pending->seat) + 1) * PER_SEAT;
        out->just_one_more = (float)(pending->card == CARD_JUST_ONE_MORE);
        out->draws = (float)pending->draws / FLIP_FOUR_DRAWS;
        for (int index = 0; index < pending->held; index++)
            out->cards[index] = (float)(pending->cards[index] - NUMBER_KINDS + 1) / (AIMED_KINDS - 1);
    }
}

/* A modifier or an action is aimed by whoever draws it, so it counts as no change. */
static void write_odds(const Game *game, const Player *player, int points, float per_card, SeatEntries *out) {
    int repeats = 0;
    int gain = 0;
    for (Card card = 0; card < NUMBER_KINDS; card++) {
        Player after = *player;
        hand_receive(&after, card);
        repeats += game->deck.count[card] * (after.status == STATUS_BUSTED);
        gain += game->deck.count[card] * (hand_points(&after, game_is_brutal(game)) - points);
    }
    out->bust_chance = (float)repeats * per_card;
    out->gain = (float)gain * per_card * TENTH;
}

static void write_seats(const Game *game, int viewer, float per_card, SeatEntries *seats) {
    int standings[MAX_SEATS];
    int first = INT_MIN;
    int second = INT_MIN;
    for (int seat = 0; seat < game->seats; seat++) {
        standings[seat] = shown_total(game, seat) + hand_points(&game->players[seat], game_is_brutal(game));
        int standing = game_has_forfeited(game, seat) ? INT_MIN : standings[seat];
        second = standing > first ? first : standing > second ? standing : second;
        first = standing > first ? standing : first;
    }
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        SeatEntries *out = &seats[places_after(game, viewer, seat)];
        int points = standings[seat] - shown_total(game, seat);
        int rival = standings[seat] == first && !game_has_forfeited(game, seat) ? second : first;
        out->present = 1;
        out->dealer = (float)(seat == game->dealer);
        out->active = (float)(player->status == STATUS_ACTIVE);
        out->busted = (float)(player->status == STATUS_BUSTED);
        out->forfeited = (float)game_has_forfeited(game, seat);
        out->total = (float)shown_total(game, seat) * HUNDREDTH;
        out->points = (float)points * HUNDREDTH;
        out->to_target = (float)(game->rules.target - standings[seat]) * HUNDREDTH;
        out->lead = (float)(standings[seat] - (rival == INT_MIN ? 0 : rival)) * HUNDREDTH;
        out->number_count = (float)player->number_count * TENTH;
        for (uint32_t held = player->hand; held; held &= held - 1)
            out->hand[__builtin_ctz(held)] = 1;
        if (game_asks(game) && player->status != STATUS_BUSTED && player->number_count < FLIP7_NUMBERS)
            write_odds(game, player, points, per_card, out);
    }
}

static void observe(const Game *game, int viewer, float *entries) {
    Observation *out = (Observation *)entries;
    float per_card = game->deck.size ? 1 / (float)game->deck.size : 0;
    write_question(game, viewer, out);
    write_table_entries(game, viewer, &out->table);
    write_pile(&game->deck, VENGEANCE_KINDS, per_card, out->deck);
    write_pile(&game->discard, VENGEANCE_KINDS, TENTH, out->discard);
    write_pile(&game->spent, VENGEANCE_KINDS, TENTH, out->spent);
    write_pending(game, viewer, out->pending);
    write_seats(game, viewer, per_card, out->seats);
}

static bool can_play_on(const Game *game, char cause[CAUSE_SIZE]) {
    int holdable = 0;
    for (Card card = 0; card < VENGEANCE_KINDS; card++) {
        int copies = game->rules.deck.count[card];
        holdable += card < HELD_KINDS ? copies : 0;
        if (card >= PLAIN_KINDS && copies > VENGEANCE.deck->count[card])
            return IMPOSSIBLE("the position holds %d of the card %s; take one from its pile first", copies,
                              VENGEANCE.cards[card].name);
    }
    if (holdable > MAX_LEGAL && game->seats * (FLIP7_NUMBERS - 1) + HELD_KINDS - NUMBER_KINDS > MAX_LEGAL)
        return IMPOSSIBLE("a table of this size can have at most %d numbers and modifiers", MAX_LEGAL);
    if (game_asks(game))
        return VENGEANCE.check(game, cause);
    for (const Pending *pending = game->pending; pending < game->pending + game->depth; pending++)
        if (pending->draws + pending->held > (pending->card == CARD_FLIP_FOUR ? FLIP_FOUR_DRAWS : 1))
            return IMPOSSIBLE("a pending %s has too many draws and cards",
                              VENGEANCE.cards[pending->card].title);
    for (int level = 0; level < game->depth; level++)
        if (game->pending[level].draws > 0 &&
            (level < game->depth - 1 || game->pending[level].seat != game->actor))
            return IMPOSSIBLE("only the innermost pending card has draws to make, and those are the actor's");
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        if (player->status == STATUS_FROZEN || (player->status == STATUS_BUSTED && seat == game->actor))
            return IMPOSSIBLE("seat %d cannot be %s here", seat, status_name(player->status));
    }
    return true;
}

const Layout VENGEANCE_LAYOUT = {&VENGEANCE, sizeof(Observation) / sizeof(float), HELD_KINDS, observe,
                                 can_play_on};
