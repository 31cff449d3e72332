/* The referee's side of its workers. Each fixture goes to the worker that has the fewest in hand among those
 * that have asked for more, and every worker hears of a bot that joins or leaves.
 *
 * Interrupts are deferred from pool_start to pool_stop. */
#ifndef FLIP7_WORKER_POOL_H
#define FLIP7_WORKER_POOL_H

#include "referee/base/lines.h"
#include "referee/process/guard.h"
#include "referee/worker/worker.h"

/* `*joining` is set, with ORDER_JOIN, to the prepared bot. */
typedef SchedulerAnswer (*OrderSource)(void *context, Order *order, const Bot **joining);

typedef struct {
    Guard guard;
    Lines reports;
    Text unsent;     /* Orders that its pipe has not yet taken. */
    int wanted;      /* Fixtures that it has asked for. */
    int64_t in_hand; /* Fixtures that it was given, and has not reported. */
    bool is_waiting; /* It has been told that there are no more for now. */
    bool has_greeted, is_done, is_gone;
} PoolWorker;

/* A game with a crash waits a second, in case the bot died of a signal that is about to reach us too. */
typedef struct {
    char *line;
    int64_t until;
} HeldGame;

typedef struct {
    OrderSource order;

    /* A line of the results file, without its line break. False halts the play. */
    bool (*game)(void *context, char *line, size_t length);

    /* A bot has printed debug lines on its output. Each worker may say so once. */
    void (*debug_printed)(void *context, int bot);

    /* After each round of reports, and at least ten times a second. False halts the play. */
    bool (*tick)(void *context);
    void *context;
} PoolListener;

typedef struct {
    Plan plan;
    atomic_bool *halt;
    PoolWorker *workers;
    int count;
    int64_t fair_share; /* No worker holds more, or one could take all the games of a short run. */
    bool has_ended;     /* There are no more orders. */
    int64_t memory_kib; /* Of one process of each bot. */
    HeldGame *held;
    int held_count;
    PoolListener listener;
    bool is_halted, has_lost_worker;
} Pool;

/* Forks the workers and has every bot greeted once; those that fail are marked broken. No game is played
 * yet. Call pool_stop whatever it returns. */
bool pool_start(Pool *pool, const Plan *plan, Problem *problem);

/* Plays until the orders are carried out or the listener halts them. Fails if interrupted, or if a worker
 * dies. */
bool pool_play(Pool *pool, PoolListener listener, Problem *problem);

/* Returns once no worker or bot is left. */
void pool_stop(Pool *pool);

#endif
