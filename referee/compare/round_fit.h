/* The mean of the blocks' gaps, with the chances that they rest on corrected by a ridge regression.
 *
 * A block gives a gap g by the uncorrected chances, the gap's slope s for each feature, and rows (x, y) of
 * slopes and errors. The weights are b = (X'X + ridge)^-1 X'y, and the estimate is the mean of g + s.b. Only
 * sums are kept, so memory does not grow with the run. */
#ifndef FLIP7_COMPARE_ROUND_FIT_H
#define FLIP7_COMPARE_ROUND_FIT_H

#include "referee/compare/round_chances.h"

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
