#include "engine/original/features.h"

#include "engine/original/odds.h"

#include <string.h>

enum { LONGEST_STEP = 60 }; /* Points that one card can hardly pass. */

typedef struct {
    const Game *game;
    PileSums pile;
    float per_card;
    Race race;
} Overview;

/* The likely total after this round, counted from the target. */
static inline float outlook_of(const Game *game, int seat) {
    const Player *player = &game->players[seat];
    float points = (float)player_points(player);
    float hope = larger(0, 19.3F - 0.7F * points) + 8 * (float)player_holds(player, CARD_SECOND_CHANCE);
    return (float)(player->total - game->rules.target) + points + (float)game_is_active(game, seat) * hope;
}

static inline float spread_at(float best_outlook) {
    return 13.8F * sqrtf(0.635F + 0.074F * larger(0, -best_outlook));
}

void features_prior(const Game *game, Prior *prior) {
    float highest = -INFINITY;
    for (int seat = 0; seat < game->seats; seat++) {
        prior->outlook[seat] = outlook_of(game, seat);
        highest = larger(highest, prior->outlook[seat]);
    }
    prior->seats = game->seats;
    prior->forfeited = game->forfeited;
    prior->spread = spread_at(highest);
}

/* The chance that one card adds at least `needed` points to the hand. */
static float chance_to_add(const Overview *overview, const Player *player, float needed) {
    if (needed <= 0 || needed > LONGEST_STEP)
        return 0;
    return (float)odds_cards_adding(&overview->game->deck, player, (int)needed) * overview->per_card;
}

static int draws_owed(const Game *game, int seat) {
    int draws = 0;
    for (int level = 0; level < game->depth; level++)
        draws += game->pending[level].seat == seat ? game->pending[level].draws : 0;
    return draws;
}

static void write_prospects(const Overview *overview, int seat, float *out) {
    const Game *game = overview->game;
    const Player *player = &game->players[seat];
    HandSums sums = odds_hand_sums(&game->deck, &overview->pile, player);
    Streak streak;
    odds_streak(&game->deck, &overview->pile, player, &sums, &streak);
    float points = (float)player_points(player);
    float safe = player_holds(player, CARD_SECOND_CHANCE);
    float repeat = (float)sums.repeats * overview->per_card;
    float to_win = race_to_win(&overview->race, seat);
    int owed = draws_owed(game, seat);
    /* Some of the cards owed will not be numbers. */
    float risk = owed ? (1 - streak.alive[owed - 1]) * (float)overview->pile.numbers * overview->per_card : 0;
    out[SEAT_IS_ACTIVE] = 1;
    out[SEAT_HAS_SECOND_CHANCE] = safe;
    out[SEAT_HAS_X2] = player_holds(player, CARD_X2);
    out[SEAT_NUMBERS_HELD] = (float)player->number_count * 0.2F;
    out[SEAT_REPEAT_CHANCE] = repeat * 2.5F;
    out[SEAT_MEAN_LOSS] = repeat * (1 - safe) * points * 0.06F;
    out[SEAT_MEAN_GAIN] = larger(-1.5F, (float)sums.gain * overview->per_card * 0.1F);
    out[SEAT_STREAK_GAIN] = streak_best_gain(&streak, points) * 0.08F;
    out[SEAT_LIVES_THREE_MORE] = streak.alive[2];
    out[SEAT_LIVES_TO_FLIP_7] = sqrtf(streak.alive[STREAK_LENGTH - 1]);
    out[SEAT_WINS_BY_ONE_CARD] = chance_to_add(overview, player, to_win);
    out[SEAT_WINS_BY_STREAK] = streak_chance_to_add(&streak, to_win);
    out[SEAT_FINISHES_BY_STREAK] = streak_chance_to_add(&streak, -overview->race.standing[seat]);
    out[SEAT_DRAWS_OWED] = (float)owed / FLIP_THREE_DRAWS;
    out[SEAT_OWED_RISK] = risk;
    out[SEAT_OWED_LOSS] = risk * points * 0.05F;
}

/* Counts by kind the action cards that `seats` have yet to play. */
static void count_actions(const Game *game, uint32_t seats, float counts[ACTION_KINDS]) {
    memset(counts, 0, ACTION_KINDS * sizeof *counts);
    if (game->need == NEED_TARGET && (seats >> game->actor) & 1U)
        counts[game->card - CARD_FREEZE] = 1;
    for (int level = 0; level < game->depth; level++)
        for (int index = 0; index < game->pending[level].held; index++)
            counts[game->pending[level].cards[index] - CARD_FREEZE] +=
                (float)((seats >> game->pending[level].seat) & 1U);
}

static void write_seat(const Overview *overview, int seat, int marked, float *out) {
    if (game_is_active(overview->game, seat))
        write_prospects(overview, seat, out);
    else
        memset(out, 0, SEAT_POINTS * sizeof *out);
    out[SEAT_POINTS] = (float)player_points(&overview->game->players[seat]) * 0.025F;
    race_write_score(&overview->race, seat, out + SEAT_SCORE);
    race_write_place(overview->game, seat, out + SEAT_PLACE);
    count_actions(overview->game, 1U << seat, out + SEAT_ACTIONS);
    out[SEAT_IS_MARKED] = (float)(seat == marked);
}

static void write_table(const Overview *overview, float *out) {
    const Game *game = overview->game;
    const uint8_t *all = game->rules.deck.count;
    const uint8_t *count = game->deck.count;
    float per_card = 1 / ((float)game->deck.size + 6);
    race_write_round(&overview->race, out);
    out[TABLE_MEAN_NUMBER] = (float)(overview->pile.number_points - 7 * game->deck.size) * per_card * 0.5F;
    out[TABLE_TWINS] = (float)overview->pile.pairs * per_card * per_card * 10;
    out[TABLE_MEAN_PLUS] = (float)overview->pile.plus_points * per_card;
    out[TABLE_X2_CHANCE] = (float)count[CARD_X2] * per_card * 15;
    out[TABLE_FREEZE_CHANCE] = (float)count[CARD_FREEZE] * per_card * 10;
    out[TABLE_FLIP_THREE_CHANCE] = (float)count[CARD_FLIP_THREE] * per_card * 10;
    out[TABLE_SECOND_CHANCE_CHANCE] = (float)count[CARD_SECOND_CHANCE] * per_card * 10;
    out[TABLE_ATTACKS_IN_DECK] = (float)(all[CARD_FREEZE] + all[CARD_FLIP_THREE] - 6) * 0.15F;
    count_actions(game, UINT32_MAX, out + TABLE_ACTIONS);
}

void features_write(const Game *game, int marked, Prior *prior, float *rows, size_t spacing) {
    Overview overview;
    overview.game = game;
    overview.pile = odds_pile_sums(&game->deck);
    overview.per_card = 1 / (float)game->deck.size;
    Race *race = &overview.race;
    race_begin(race, game);
    for (int seat = 0; seat < game->seats; seat++)
        race_add(race, seat, (float)player_points(&game->players[seat]), outlook_of(game, seat));
    race_finish(race, spread_at(race->highest), prior);
    float table[TABLE_INPUTS];
    write_table(&overview, table);
    for (int seat = 0; seat < game->seats; seat++)
        write_seat(&overview, seat, marked, rows + (size_t)seat * spacing);
    for (int seat = 0; seat < game->seats; seat++) {
        float *row = rows + (size_t)seat * spacing;
        race_write_rivalry(race, seat, row + INPUTS - TABLE_INPUTS - RACE_INPUTS);
        memcpy(row + SEAT_INPUTS, rows + (size_t)race_rival(race, seat) * spacing, SEAT_INPUTS * sizeof *row);
        memcpy(row + INPUTS - TABLE_INPUTS, table, sizeof table);
    }
}
