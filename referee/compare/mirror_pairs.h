/* The scheduler of `compare`. A block is one deal played twice, with BOT_NEW and BOT_OLD swapped. Alone, each
 * holds half of the seats; with a field, they take turns in one seat. */
#ifndef FLIP7_COMPARE_MIRROR_PAIRS_H
#define FLIP7_COMPARE_MIRROR_PAIRS_H

#include "referee/compare/comparison.h"
#include "referee/tournament/schedule/scheduler.h"
#include "referee/tournament/schedule/seating.h"

/* It must stay where mirror_pairs_init put it. */
typedef struct {
    Scheduler scheduler;

    /* Set these after mirror_pairs_init. */
    int64_t games;          /* At most, and even. */
    Comparison *comparison; /* It is told the outcomes, and its verdict ends the run. */

    int seats;
    Seating seating; /* Of the field. */
    int64_t ordered;
} MirrorPairs;

void mirror_pairs_init(MirrorPairs *schedule, const char *seed, int seats, int bots);

/* Any game of the run, whether or not it has been ordered. */
void mirror_pairs_fixture(MirrorPairs *schedule, int64_t game, Fixture *fixture);
void mirror_pairs_free(MirrorPairs *schedule);

#endif
