/* Plays trials in one process, on the referee's own dealing, luck and scheduler. */
#ifndef FLIP7_TESTS_TUNING_SIMULATION_H
#define FLIP7_TESTS_TUNING_SIMULATION_H

#include "referee/tune/tuning.h"
#include "tests/tuning/trials.h"

/* Runs `tune` up to its check, or through it. Free the tuning afterwards. */
void simulate_tuning(Tuning *tuning, const Trial *trial, const char *seed, int64_t games, bool with_check);

typedef enum {
    BY_WINS,          /* Each game on a deal of its own. */
    BY_MIRRORED_WINS, /* Rests on no model. */
    BY_MIRRORED_WINS_LESS_LUCK,
} Method;

/* By how many Elo one setting is stronger than another, and the standard error. */
typedef struct {
    double elo, error;
} Lead;
Lead simulate_match(const Trial *trial, const double *one, const double *other, const char *seed,
                    int64_t games, Method method);

#endif
