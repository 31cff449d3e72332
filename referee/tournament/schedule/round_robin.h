/* The scheduler of `run`. A block is one table with the seats rotated, each game on a fresh deal. */
#ifndef FLIP7_TOURNAMENT_SCHEDULE_ROUND_ROBIN_H
#define FLIP7_TOURNAMENT_SCHEDULE_ROUND_ROBIN_H

#include "referee/results/shard.h"
#include "referee/tournament/schedule/scheduler.h"
#include "referee/tournament/schedule/seating.h"

/* It must stay where round_robin_init put it. */
typedef struct {
    Scheduler scheduler;

    /* Set these after round_robin_init. */
    int64_t games; /* In whole blocks, and counting every shard's. */
    Shard shard;
    bool measures_seat_luck;

    Seating seating;
    int64_t ordered;
    int64_t seated_block;
    int table[MAX_SEATS];
} RoundRobin;

/* `in_gauntlet` has a flag for each bot, or is NULL. */
void round_robin_init(RoundRobin *schedule, const char *seed, int seats, int bots, const bool *in_gauntlet);

/* Any game of the run, whether or not it has been ordered. */
void round_robin_fixture(RoundRobin *schedule, int64_t game, Fixture *fixture);
void round_robin_free(RoundRobin *schedule);

#endif
