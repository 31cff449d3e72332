/* A feature's height is the size of the correction that is expected of it, since the fit gives
 * every weight the same prior. Broad features are tall, so that a short run corrects those first. */
#include "referee/compare/round_chances.h"

#include "engine/model/forecast.h"
#include "engine/model/luck.h"
#include "engine/model/model.h"
#include "referee/base/memory.h"
#include "referee/results/run_kind.h"
#include "referee/stats/cholesky.h"

#include <limits.h>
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
    double straying = fmax(-2, fmin(2, over_rivals / (40 * sqrt(1 + fmax(0, mean) / 40))));
    double value = ADDED;
    for (int power = 0; power < POWERS; power++) {
        value *= straying;
        for (int side = 0; side < 2; side++)
            out[AT_ADDED + power * STAGE_KNOTS + stage.below + side] = value * stage.weights[side];
    }
}

static void describe_seat(const Game *game, int seat, double chance, double champions_chance, double *out) {
    int rival = INT_MIN;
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
    out->seats = game->seats;
    out->count = 0;
    double champions[MAX_SEATS];
    model_chances(game, champions);
    if (!game_has_race(game)) {
        memcpy(out->chances, champions, game->seats * sizeof *champions);
        return;
    }
    /* Habits would tell of the bots that sat there before the swap. */
    forecast_chances(game, out->chances);
    double rows[MAX_SEATS][GROUP_FEATURES];
    memset(rows, 0, game->seats * sizeof *rows);
    for (int seat = 0; seat < game->seats; seat++)
        describe_seat(game, seat, out->chances[seat], champions[seat], rows[seat]);
    for (int feature = 0; feature < round_feature_count(has_field); feature++) {
        double values[MAX_SEATS] = {0};
        for (int seat = 0; seat < game->seats; seat++)
            values[seat] =
                group_weight(feature / GROUP_FEATURES, bots[seat]) * rows[seat][feature % GROUP_FEATURES];
        add_slopes(out, feature, values);
    }
}

/* To first order, a block moves the estimate by (g + s.b) / n + w.(X'y), where w = (X'X + ridge)^-1 mean(s).
 * The scatter of that over the blocks gives a variance that includes the fit's, though the rounds of one game
 * are far from independent. */

/* Each weight is expected to be about 1 in size. This is about the variance of a row's error, times the
 * number of rows that share it. */
static const double RIDGE = 0.08;

RoundFit *round_fit_new(int features) {
    RoundFit *fit = allocate(1, sizeof *fit);
    fit->features = features;
    return fit;
}

void round_fit_observe(RoundFit *fit, const RoundChances *chances, const double *errors) {
    double *scores = fit->block + 1 + fit->features;
    for (int row = 0; row < chances->count; row++) {
        double sums[ROUND_FEATURES];
        memset(sums, 0, (size_t)(row + 1) * sizeof *sums);
        for (int seat = 0; seat < chances->seats; seat++) {
            const double *slopes = chances->slopes[seat];
            scores[chances->features[row]] += slopes[row] * errors[seat];
            for (int column = 0; column <= row; column++)
                sums[column] += slopes[row] * slopes[column];
        }
        for (int column = 0; column <= row; column++)
            fit->information[chances->features[row]][chances->features[column]] += sums[column];
    }
}

void round_fit_add_chance(RoundFit *fit, const RoundChances *chances, uint32_t seats, double weight) {
    fit->block[0] += weight * sum_over_seats(chances->chances, seats);
    for (int seat = 0; seat < chances->seats; seat++)
        for (int index = 0; (seats >> seat) & 1U && index < chances->count; index++) {
            int feature = chances->features[index];
            fit->block[1 + feature] += weight * round_feature_swap(feature) * chances->slopes[seat][index];
        }
}

void round_fit_add_gap(RoundFit *fit, double gap) {
    fit->block[0] += gap;
}

void round_fit_end_block(RoundFit *fit) {
    for (int row = 0; row <= 2 * fit->features; row++) {
        double value = fit->block[row];
        fit->sums[row] += value;
        for (int column = 0; value != 0 && column <= row; column++)
            fit->products[row][column] += value * fit->block[column];
    }
    memset(fit->block, 0, sizeof fit->block);
    fit->blocks++;
}

/* The summed squared deviations of a weighted sum of a block's first `count` numbers. */
static double scatter(const RoundFit *fit, const double *weights, size_t count) {
    double squares = 0;
    for (size_t row = 0; row < count; row++)
        squares += weights[row] * (2 * dot_product(fit->products[row], weights, row) +
                                   weights[row] * fit->products[row][row]);
    double sum = dot_product(fit->sums, weights, count);
    return fmax(0, squares - sum * sum / (double)fit->blocks);
}

RoundEstimate round_fit_estimate(const RoundFit *fit) {
    size_t features = (size_t)fit->features;
    double blocks = (double)fit->blocks;
    SCOPED double *factor = allocate(features * features, sizeof *factor);
    for (size_t row = 0; row < features; row++) {
        memcpy(factor + row * features, fit->information[row], (row + 1) * sizeof *factor);
        factor[row * features + row] += RIDGE;
    }
    cholesky_factorise(factor, features);

    /* A block's influence on n times the estimate is its numbers times these: 1, then b, then n w. */
    double influence[MOST_BLOCK_NUMBERS] = {1};
    double *weights = influence + 1;
    double *leverage = weights + features;
    memcpy(weights, fit->sums + 1 + features, features * sizeof *weights);
    memcpy(leverage, fit->sums + 1, features * sizeof *leverage);
    cholesky_solve(factor, features, weights);
    cholesky_solve(factor, features, leverage);

    double held_back = RIDGE * RIDGE * dot_product(leverage, leverage, features);
    return (RoundEstimate){dot_product(fit->sums, influence, 1 + features) / blocks,
                           (scatter(fit, influence, 1 + 2 * features) + held_back) / (blocks * blocks),
                           scatter(fit, influence, 1 + features) / blocks};
}
