/* Seeded runs of `compare`'s two methods on a pair, through the referee's own schedulers and judges. */
#ifndef FLIP7_TESTS_STUDY_TRIALS_H
#define FLIP7_TESTS_STUDY_TRIALS_H

#include "referee/stats/sequential.h"
#include "tests/study/pairs.h"

/* A trial measures the gain in 1,000 games. */
enum { TRIAL_BLOCKS = 500 };

/* The test's sums after so many mirror pairs. With the luck left in, they rest on no model at all. */
Sequential mirror_pairs_measure(const Pair *pair, const char *seed, int64_t blocks, bool subtracts_luck);

/* The pair's true gain, from many of those. */
Sequential pair_truth(const Pair *pair, int64_t blocks);

/* The variance of a block's D, if its two games were independent and counted by wins. */
double variance_by_wins(const Sequential *truth);

/* Sums over trials. Each trial's blocks also feed two tests whose bounds are 10 Elo apart: one with the true
 * gain as its lower bound, which errs if it passes, and one with it as the upper, which errs if it fails. */
typedef struct {
    int trials;
    double mean;           /* The estimate of D. */
    double squared_errors; /* From the truth. */
    double variances; /* Of D's mean, as the interval has it, less the allowance for unseen differences. */
    int covered, false_passes, false_fails;
    int64_t test_games;
    int64_t rounds, replayed_rounds; /* In whole games, and played again. */
} Trials;

/* How many times fewer games than counting wins the method needs for an interval of the same width. */
double trials_saving(const Trials *trials, const Sequential *truth);

/* The mean estimate less the truth, and the standard error of that, in Elo. */
typedef struct {
    double elo, error;
} Bias;
Bias trials_bias(const Trials *trials, const Sequential *truth);

void trials_run(Trials *trials, const Pair *pair, bool is_by_round, const Sequential *truth, int count);

#endif
