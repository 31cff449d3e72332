/* Seeded simulations that test `compare`'s statistics, on the referee's own dealing, luck and test. */
#ifndef FLIP7_TESTS_STUDY_H
#define FLIP7_TESTS_STUDY_H

#include "referee/stats/sequential.h"

/* OLD stays at 25. NEW stays at `stay_at`, and does the opposite on `slips` of a million turns. */
typedef struct {
    int stay_at, slips;
} Pairing;

/* Mirror pairs at four seats. */
typedef struct {
    int blocks;
    double *raw, *adjusted; /* Each block's D, before and after luck is subtracted. */
} Sample;

Sample sample_play(Pairing pairing, int blocks);
void sample_free(Sample *sample);

typedef struct {
    double mean, error;
} Mean;

/* The mean of `values` less `others`, which may be NULL. */
Mean mean_of(const double *values, const double *others, int count);

typedef struct {
    double passed, covered; /* Shares of the trials. */
    double mean_games;
} Trials;

/* Runs the test with these bounds, over and over, on blocks drawn from the sample. Their sizes are kept and
 * their signs drawn so that NEW is stronger by exactly `elo`. With `fixed_blocks` above 0 it does not stop
 * early, but after that many. */
Trials trials_run(const Sample *sample, double low, double high, double elo, int trials, int fixed_blocks);

#endif
