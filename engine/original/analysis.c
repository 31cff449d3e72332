/* The first game's rules of thumb for aiming, and its Analysis. */
#include "engine/model/scoreboard.h"
#include "engine/original/odds.h"
#include "engine/original/solo.h"
#include "engine/original/traits.h"

static double hit_worth(const Game *game) {
    return odds_gain(game, game->actor);
}

static bool solo_points(const Game *game, double *stay, double *hit) {
    Solo solo = {.stay = NAN, .hit = NAN};
    SoloStatus status = solo_solve(&game->players[game->actor], &game->deck, &solo);
    *stay = solo.stay;
    *hit = solo.hit;
    return status != SOLO_NO_MEMORY;
}

static double worth_at_leader(const Game *game, int target) {
    bool is_gift = game->card == CARD_SECOND_CHANCE;
    if (target == game->actor)
        return is_gift ? INFINITY : -INFINITY;
    return is_gift ? -game_standing(game, target) : game_standing(game, target);
}

/* About how many points the card would bring its target. A racer expects one with poor odds to stay anyway.
 */
static double effect(const Game *game, AimRule rule, int target) {
    double gain = odds_gain(game, target);
    if (game->card == CARD_FREEZE)
        return gain > 0 || rule == AIMS_LIKE_COUNTER ? -gain : -gain / 10;
    return game->card == CARD_FLIP_THREE ? gain - 3 : 1;
}

static double worth(const Game *game, AimRule rule, int target) {
    if (rule == AIMS_AT_LEADER)
        return worth_at_leader(game, target);
    if (target == game->actor)
        return effect(game, rule, target);
    if (rule == AIMS_LIKE_COUNTER)
        return -effect(game, rule, target) / (game->seats - 1);
    double threat = 20.0 / (20 + scoreboard_best_rival(game) - scoreboard_outlook(game, target));
    return -effect(game, rule, target) * threat;
}

static Move aim(const Game *game, AimRule rule) {
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    Move best = legal[0];
    double highest = worth(game, rule, best);
    for (int index = 1; index < count; index++) {
        double value = worth(game, rule, legal[index]);
        best = value > highest ? legal[index] : best;
        highest = value > highest ? value : highest;
    }
    return best;
}

static void describe(const Game *game, int marked, Prior *prior, float *rows) {
    features_write(game, marked, prior, rows, INPUTS);
}

static void describe_draw(const Game *game, const Habits *habits, Stage stage, Prior *prior, float *rows,
                          Traits *traits) {
    forecast_inputs_write(game, habits, stage, prior, rows);
    traits_write(game, &habits[game->actor], stage, traits);
}

static const Network CHAMPION = {
#include "engine/original/champion_weights.inc"
};

static const Forecaster FORECASTER = {{
#include "engine/original/forecaster_weights.inc"
}};

const Analysis ORIGINAL_ANALYSIS = {
    .bust = odds_bust,
    .gain = odds_gain,
    .hit_worth = hit_worth,
    .solo_points = solo_points,
    .aim = aim,
    .champion = &CHAMPION,
    .inputs = INPUTS,
    .marks = {SEAT_IS_MARKED, SEAT_INPUTS + SEAT_IS_MARKED},
    .describe = describe,
    .forecaster = &FORECASTER,
    .stages = {{EARLY_INPUTS, EARLY_TRAITS}, {LATE_INPUTS, LATE_TRAITS}},
    .describe_draw = describe_draw,
    .note_move = forecast_inputs_note,
};
