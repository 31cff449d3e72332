/* All that the extension knows of the first game's cards. */
#include "engine/game/position.h"
#include "engine/original/cards.h"
#include "engine/original/odds.h"
#include "python/native/layout.h"

#include <stddef.h>
#include <string.h>

typedef struct {
    float present, dealer, active, frozen, busted, forfeited;
    float total, points, to_target, lead;
    float numbers, plus, x2, second_chance, number_count;
    float bust_chance, gain;
} SeatEntries;

typedef struct {
    float seat, draws, cards[FLIP_THREE_DRAWS];
} PendingEntries;

typedef struct {
    float asked[4]; /* For a turn, then for the target of each action card. */
    TableEntries table;
    float hand[CARD_X2];
    float deck[CARD_KINDS], discard[CARD_KINDS], spent[CARD_KINDS];
    PendingEntries pending[FLIP_THREES];
    SeatEntries seats[MAX_SEATS];
} Observation;

static void write_pending(const Game *game, int viewer, PendingEntries *out) {
    for (int level = game->depth - 1; level >= 0; level--, out++) {
        const Pending *pending = &game->pending[level];
        out->seat = (float)(places_after(game, viewer, pending->seat) + 1) * PER_SEAT;
        out->draws = (float)pending->draws / FLIP_THREE_DRAWS;
        for (int index = 0; index < pending->held; index++)
            out->cards[index] = (float)(pending->cards[index] - CARD_FREEZE + 1) / 3;
    }
}

static void write_table(const Game *game, int viewer, float per_card, Observation *out) {
    if (game_asks(game))
        out->asked[game->need == NEED_TURN ? 0 : 1 + game->card - CARD_FREEZE] = 1;
    write_table_entries(game, viewer, &out->table);
    for (uint32_t held = game->players[viewer].hand & ((1U << CARD_X2) - 1); held; held &= held - 1)
        out->hand[__builtin_ctz(held)] = 1;
    write_pile(&game->deck, CARD_KINDS, per_card, out->deck);
    write_pile(&game->discard, CARD_KINDS, TENTH, out->discard);
    write_pile(&game->spent, CARD_KINDS, TENTH, out->spent);
    write_pending(game, viewer, out->pending);
}

/* A standing is the total if the round ended now. `first` and `second` are among the seats that can win. */
typedef struct {
    int totals[MAX_SEATS], points[MAX_SEATS];
    int first, second;
} Standings;

static void find_standings(const Game *game, Standings *standings) {
    int first = 0;
    int second = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        standings->totals[seat] = shown_total(game, seat);
        standings->points[seat] = player_points(&game->players[seat]);
        int standing = game_has_forfeited(game, seat) ? 0 : standings->totals[seat] + standings->points[seat];
        int beaten = standing < first ? standing : first;
        second = beaten > second ? beaten : second;
        first = standing > first ? standing : first;
    }
    standings->first = first;
    standings->second = second;
}

/* Seats are most of the work, so their entries are converted four at a time. */
typedef int32_t FourWholes __attribute__((vector_size(16)));
typedef float FourFloats __attribute__((vector_size(16)));

static inline void put_four(SeatEntries *out, size_t offset, FourWholes values, FourFloats units) {
    FourFloats scaled = __builtin_convertvector(values, FourFloats) * units;
    memcpy((char *)out + offset, &scaled, sizeof scaled);
}

static void write_seat(const Game *game, int seat, const Standings *standings, SeatEntries *out) {
    static const float flag[2] = {0, 1};
    static const float status_flags[STATUS_KINDS][3] = {
        [STATUS_ACTIVE] = {1, 0, 0}, [STATUS_FROZEN] = {0, 1, 0}, [STATUS_BUSTED] = {0, 0, 1}};
    const Player player = game->players[seat];
    int points = standings->points[seat];
    int total = standings->totals[seat];
    int standing = total + points;
    int is_first = (standing == standings->first) & !game_has_forfeited(game, seat);
    int lead = standing - standings->first + is_first * (standings->first - standings->second);
    int hand = (int)player.hand;
    out->present = 1;
    out->dealer = flag[seat == game->dealer];
    memcpy((char *)out + offsetof(SeatEntries, active), status_flags[player.status], sizeof status_flags[0]);
    out->forfeited = flag[game_has_forfeited(game, seat)];
    put_four(out, offsetof(SeatEntries, total),
             (FourWholes){total, points, game->rules.target - standing, lead},
             (FourFloats){HUNDREDTH, HUNDREDTH, HUNDREDTH, HUNDREDTH});
    /* The hand's bits for its numbers, plus cards, x2 and Second Chance, each scaled to at most 1. */
    put_four(out, offsetof(SeatEntries, numbers),
             hand & (FourWholes){(1 << CARD_PLUS_2) - 1, (1 << CARD_X2) - (1 << CARD_PLUS_2), 1 << CARD_X2,
                                 1 << CARD_SECOND_CHANCE},
             1 / (FourFloats){1 << CARD_PLUS_2, 1 << CARD_X2, 1 << CARD_X2, 1 << CARD_SECOND_CHANCE});
    out->number_count = (float)player.number_count * TENTH;
}

static void write_odds(const Game *game, int viewer, float per_card, SeatEntries *seats) {
    PileSums pile = odds_pile_sums(&game->deck);
    for (uint32_t active = game_asks(game) ? game->active : 0; active; active &= active - 1) {
        int seat = __builtin_ctz(active);
        const Player *player = &game->players[seat];
        HandSums hand = odds_hand_sums(&game->deck, &pile, player);
        SeatEntries *out = &seats[places_after(game, viewer, seat)];
        out->bust_chance = (float)(hand.repeats * !player_holds(player, CARD_SECOND_CHANCE)) * per_card;
        out->gain = (float)hand.gain * per_card * TENTH;
    }
}

static void observe(const Game *game, int viewer, float *entries) {
    Observation *out = (Observation *)entries;
    float per_card = game->deck.size ? 1 / (float)game->deck.size : 0;
    Standings standings;
    find_standings(game, &standings);
    write_table(game, viewer, per_card, out);
    for (int seat = 0; seat < game->seats; seat++)
        write_seat(game, seat, &standings, &out->seats[places_after(game, viewer, seat)]);
    write_odds(game, viewer, per_card, out->seats);
}

static bool can_play_on(const Game *game, char cause[CAUSE_SIZE]) {
    for (const Pending *pending = game->pending; pending < game->pending + game->depth; pending++)
        if (pending->draws + pending->held == 0 || pending->draws + pending->held > FLIP_THREE_DRAWS)
            return IMPOSSIBLE("a pending Flip Three has one to three draws or cards");
    return game->need != NEED_TARGET || card_is_action(game->card) ||
           IMPOSSIBLE("only an action card is aimed at a player");
}

const Layout ORIGINAL_LAYOUT = {&ORIGINAL, sizeof(Observation) / sizeof(float), 0, observe, can_play_on};
