/* A feature's height is the size of the correction that is expected of it, since the fit gives
 * every weight the same prior. Broad features are tall, so that a short run corrects those first. */
#include "referee/compare/round_chances.h"

#include "engine/original/forecast.h"
#include "engine/model/model.h"
#include "referee/results/run_kind.h"

#include <math.h>
#include <string.h>

enum { GAP_KNOTS = 9, STAGE_KNOTS = 5, DISTANCE_KNOTS = 9, PLACES = 2, POWERS = 3 };
enum {
    AT_GAP_BY_STAGE,
    AT_DISTANCE = AT_GAP_BY_STAGE + GAP_KNOTS * STAGE_KNOTS,
    AT_PLACE = AT_DISTANCE + DISTANCE_KNOTS,
    AT_CHAMPION = AT_PLACE + 2 * PLACES,
    AT_SHARPNESS = AT_CHAMPION + 2,
    AT_CONSTANT = AT_SHARPNESS + 2,
    AT_ROUNDS_LEFT,
    AT_ADDED, /* From here on, features are added to the chances, and not to their logits. */
    AT_END = AT_ADDED + POWERS * STAGE_KNOTS,
};
_Static_assert((int)AT_END == (int)GROUP_FEATURES, "GROUP_FEATURES counts them");

static const double GAPS[GAP_KNOTS] = {-80, -50, -30, -15, 0, 15, 30, 50, 80};
static const double STAGES_AT[STAGE_KNOTS] = {5, 25, 50, 100, 200};
static const double DISTANCES[DISTANCE_KNOTS] = {0, 10, 20, 30, 45, 60, 90, 130, 200};

static const double HAT = 0.035;
static const double BROAD = 0.25;
static const double CHAMPIONS_OPINION = 1.4;
static const double ADDED = 0.06;
static const double NEW_LESS_OLD = 0.35;

/* Where a value falls between two knots. A hat function is 1 at its knot, and falls to 0 at the next ones. */
typedef struct {
    int below;
    double weights[2];
} Hats;

static Hats hats_at(const double *knots, int count, double value) {
    int below = 0;
    while (below + 2 < count && value >= knots[below + 1])
        below++;
    double share = fmax(0, fmin(1, (value - knots[below]) / (knots[below + 1] - knots[below])));
    return (Hats){below, {1 - share, share}};
}

/* About log(one / other), but bounded. */
static double log_ratio(double one, double other) {
    return 2 * (one - other) / (one + other + 1e-9);
}

/* A bot that scores more, or takes more risks, changes how far its total strays from the table's. With the
 * powers of that among the features, the chances' errors cancel in such a change, even where the others fit
 * badly. */
static void describe_straying(const Game *game, int seat, Hats stage, double *out) {
    double mean = 0;
    for (int other = 0; other < game->seats; other++)
        mean += (double)game->players[other].total / game->seats;
    double over_rivals = (game->players[seat].total - mean) * game->seats / (game->seats - 1);
    double straying = fmax(-2, fmin(2, over_rivals / (40 * sqrt(1 + mean / 40))));
    double value = ADDED;
    for (int power = 0; power < POWERS; power++) {
        value *= straying;
        for (int side = 0; side < 2; side++)
            out[AT_ADDED + power * STAGE_KNOTS + stage.below + side] = value * stage.weights[side];
    }
}

static void describe_seat(const Game *game, int seat, double chance, double champions_chance, double *out) {
    int rival = 0;
    for (int other = 0; other < game->seats; other++)
        if (other != seat && game->players[other].total > rival)
            rival = game->players[other].total;
    int total = game->players[seat].total;
    double left = game->rules.target - (total > rival ? total : rival);
    Hats gap = hats_at(GAPS, GAP_KNOTS, total - rival);
    Hats stage = hats_at(STAGES_AT, STAGE_KNOTS, left);
    Hats distance = hats_at(DISTANCES, DISTANCE_KNOTS, game->rules.target - total);
    double lateness = fmax(0, fmin(1, (80 - left) / 60));
    double place = (double)((seat + game->seats - game->dealer - 1) % game->seats) / (game->seats - 1);
    for (int side = 0; side < 2; side++) {
        double phase = side ? lateness : 1 - lateness;
        for (int other = 0; other < 2; other++)
            out[AT_GAP_BY_STAGE + (stage.below + other) * GAP_KNOTS + gap.below + side] =
                HAT * gap.weights[side] * stage.weights[other];
        out[AT_DISTANCE + distance.below + side] = HAT * distance.weights[side];
        out[AT_PLACE + side] = HAT * phase * place;
        out[AT_PLACE + PLACES + side] = HAT * phase * (place == 0);
        out[AT_CHAMPION + side] = CHAMPIONS_OPINION * phase * log_ratio(champions_chance, chance);
        out[AT_SHARPNESS + side] = BROAD * phase * 2 * (sqrt(chance) + chance);
    }
    out[AT_CONSTANT] = BROAD;
    out[AT_ROUNDS_LEFT] = BROAD * sqrt(fmax(0, left) / DEFAULT_TARGET);
    describe_straying(game, seat, stage, out);
}

static void add_slopes(RoundChances *out, int feature, const double *values) {
    bool varies = false;
    for (int seat = 1; seat < out->seats; seat++)
        varies |= values[seat] != values[0];
    if (!varies)
        return;
    bool is_added = feature % GROUP_FEATURES >= AT_ADDED;
    double mean = 0;
    for (int seat = 0; seat < out->seats; seat++)
        mean += (is_added ? 1.0 / out->seats : out->chances[seat]) * values[seat];
    for (int seat = 0; seat < out->seats; seat++)
        out->slopes[seat][out->count] = (is_added ? 1 : out->chances[seat]) * (values[seat] - mean);
    out->features[out->count++] = feature;
}

static double group_weight(int group, int bot) {
    if (group == GROUP_NEW)
        return NEW_LESS_OLD * ((bot == BOT_NEW) - (bot == BOT_OLD));
    return group == GROUP_ANY || bot < FIRST_FIELD_BOT;
}

void round_chances(const Game *game, const int *bots, bool has_field, RoundChances *out) {
    /* Habits would tell of the bots that sat there before the swap. */
    static const Habits unknown[MAX_SEATS];
    out->seats = game->seats;
    out->count = 0;
    double champions[MAX_SEATS];
    model_chances(game, champions);
    if (!features_has_race(game)) {
        memcpy(out->chances, champions, game->seats * sizeof *champions);
        return;
    }
    Forecast forecast;
    forecast_draw(&FORECASTER, game, unknown, &forecast);
    double rows[MAX_SEATS][GROUP_FEATURES];
    memset(rows, 0, game->seats * sizeof *rows);
    for (int seat = 0; seat < game->seats; seat++) {
        out->chances[seat] = forecast.mean[seat];
        describe_seat(game, seat, forecast.mean[seat], champions[seat], rows[seat]);
    }
    for (int feature = 0; feature < round_feature_count(has_field); feature++) {
        double values[MAX_SEATS] = {0};
        for (int seat = 0; seat < game->seats; seat++)
            values[seat] =
                group_weight(feature / GROUP_FEATURES, bots[seat]) * rows[seat][feature % GROUP_FEATURES];
        add_slopes(out, feature, values);
    }
}
