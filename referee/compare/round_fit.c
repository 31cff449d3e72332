/* To first order, a block moves the estimate by (g + s.b) / n + w.(X'y), where w = (X'X + ridge)^-1 mean(s).
 * The scatter of that over the blocks gives a variance that includes the fit's, though the rounds of one game
 * are far from independent. */
#include "referee/compare/round_fit.h"

#include "engine/model/luck.h"
#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"

#include <math.h>
#include <string.h>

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
    double *factor = allocate(features * features, sizeof *factor);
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
    free(factor);

    double held_back = RIDGE * RIDGE * dot_product(leverage, leverage, features);
    return (RoundEstimate){dot_product(fit->sums, influence, 1 + features) / blocks,
                           (scatter(fit, influence, 1 + 2 * features) + held_back) / (blocks * blocks),
                           scatter(fit, influence, 1 + features) / blocks};
}
