/* The bots that `make tuning` tunes. Each is the open racer with some of its numbers left to find. */
#ifndef FLIP7_TESTS_TUNING_TRIALS_H
#define FLIP7_TESTS_TUNING_TRIALS_H

#include "referee/tune/parameters.h"
#include "tests/tuning/racer.h"

typedef struct {
    const char *name;
    const char *ranges; /* As for --param, with spaces between: the racer's first numbers, in order. */

    /* The strongest setting known: what `tuning best NAME` finds in far more games, or the best of "five"
     * where that is as strong. */
    double best[RACER_NUMBERS];
    bool (*crashes)(const double *numbers); /* May be NULL. */
    bool has_field;                         /* Of `counter` and `racer`. */
} Trial;

/* Ends with a NULL name. */
extern const Trial TRIALS[];

/* NULL if there is none. */
const Trial *trial_named(const char *name);
Parameters trial_parameters(const Trial *trial);

#endif
