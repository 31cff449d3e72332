/* Each seat's chance to win at the start of a round, and the ways in which a run may correct it.
 *
 * The chances p are the forecaster's. Most features f of the seats move them as a small change to their
 * logits would: seat i's slope is p_i (f_i - sum of p_j f_j). A few are added as they are, less their mean.
 * Either way the corrected chances still sum to 1. */
#ifndef FLIP7_COMPARE_ROUND_CHANCES_H
#define FLIP7_COMPARE_ROUND_CHANCES_H

#include "engine/game/game.h"

/* Each feature comes for any seat, again for NEW's less OLD's, and again for those two's among a field. */
enum { GROUP_ANY, GROUP_NEW, GROUP_COMPARED, GROUPS };
enum { GROUP_FEATURES = 79, ROUND_FEATURES = GROUPS * GROUP_FEATURES };

typedef struct {
    int seats;
    double chances[MAX_SEATS];
    int count;                                /* Of the features that are not zero for every seat. */
    int features[ROUND_FEATURES];             /* Those, in rising order, */
    double slopes[MAX_SEATS][ROUND_FEATURES]; /* and each seat's slope for each of them. */
} RoundChances;

/* `game` is at the start of a round, or over. `bots` are by seat, numbered as in a comparison. */
void round_chances(const Game *game, const int *bots, bool has_field, RoundChances *out);

static inline int round_feature_count(bool has_field) {
    return (has_field ? GROUPS : GROUP_COMPARED) * GROUP_FEATURES;
}

/* What swapping NEW and OLD multiplies a feature's slopes by. */
static inline double round_feature_swap(int feature) {
    return feature / GROUP_FEATURES == GROUP_NEW ? -1 : 1;
}

/* The mean of the blocks' gaps, with the chances that they rest on corrected by a ridge regression.
 *
 * A block gives a gap g by the uncorrected chances, the gap's slope s for each feature, and rows (x, y) of
 * slopes and errors. The weights are b = (X'X + ridge)^-1 X'y, and the estimate is the mean of g + s.b. Only
 * sums are kept, so memory does not grow with the run. */

/* A block's numbers are its g, then its s, then its X'y. */
enum { MOST_BLOCK_NUMBERS = 1 + 2 * ROUND_FEATURES };

/* Of the square matrices, only the lower triangle is kept. */
typedef struct {
    int features;
    int64_t blocks;
    double block[MOST_BLOCK_NUMBERS]; /* The one that is being added. */
    double sums[MOST_BLOCK_NUMBERS];
    double products[MOST_BLOCK_NUMBERS][MOST_BLOCK_NUMBERS];
    double information[ROUND_FEATURES][ROUND_FEATURES]; /* X'X */
} RoundFit;

/* The caller frees it. */
RoundFit *round_fit_new(int features);

/* `errors` says by how much each seat's result, less its later luck, beat these chances. */
void round_fit_observe(RoundFit *fit, const RoundChances *chances, const double *errors);

/* Adds `weight` times the chance of `seats` to the block's gap, as it would be with NEW and OLD swapped. */
void round_fit_add_chance(RoundFit *fit, const RoundChances *chances, uint32_t seats, double weight);
void round_fit_add_gap(RoundFit *fit, double gap);
void round_fit_end_block(RoundFit *fit);

typedef struct {
    double mean;
    double variance;     /* Of the mean: from the gaps, from the fit, and from what the ridge holds back. */
    double gap_variance; /* Of one block's corrected gap. */
} RoundEstimate;

/* There must be a block. */
RoundEstimate round_fit_estimate(const RoundFit *fit);

#endif
