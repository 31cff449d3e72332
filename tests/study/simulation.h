/* Plays a scheduler's fixtures in this process, on the referee's own tables, dealing and luck. */
#ifndef FLIP7_TESTS_STUDY_SIMULATION_H
#define FLIP7_TESTS_STUDY_SIMULATION_H

#include "referee/compare/comparison.h"
#include "referee/worker/table.h"
#include "tests/study/pairs.h"

typedef struct {
    const Pair *pair;
    Rules rules;
    Keys keys;
    Table table;
} Simulation;

void simulation_init(Simulation *simulation, const Pair *pair, const char *seed);

/* The outcome lasts until the next call. */
void simulation_play(Simulation *simulation, const Fixture *fixture, Outcome *outcome);

void simulation_free(Simulation *simulation);

/* A fresh comparison of the pair, with bounds of 0 and 10. */
Comparison pair_comparison(const Pair *pair);

#endif
