/* One worker of a pool: it greets its share of the bots, reports, waits for the order to play, and then
 * claims games from a counter that all the workers share. */
#ifndef FLIP7_MATCH_WORKER_H
#define FLIP7_MATCH_WORKER_H

#include "referee/results/game_set.h"
#include "referee/roster/field.h"
#include "referee/schedule/round_robin.h"
#include "referee/settings/settings.h"

#include <stdatomic.h>

/* A report is a line that starts with one of these. */
enum {
    REPORT_BROKEN = 'B',     /* The bot's index, a space, and the cause as a JSON string. */
    REPORT_GREETED = 'R',    /* The memory in KiB that its share of the bots holds. */
    REPORT_DEBUG = 'N',      /* The index of a bot that printed debug lines on its output. */
    REPORT_GAME = 'G',       /* A line of the results file. */
    REPORT_CRASH_GAME = 'C', /* The same, for a game with a crash in it. */
    REPORT_DONE = 'D',
};

/* In memory shared by the pool. */
typedef struct {
    _Alignas(64) atomic_llong next_claim;
    _Alignas(64) atomic_bool halt;
} Board;

/* What the workers play. All that it points to must outlive the pool. */
typedef struct {
    const Settings *settings; /* With `games` and `seats` settled. */
    Field *field;             /* Prepared. */
    Schedule *schedule;
    const GameSet *played; /* Games to leave out, or NULL. */
    int64_t games_left;
} Plan;

typedef struct {
    Plan plan;
    Board *board;
    int index, count;
} WorkerOrders;

/* A GuardedWork, taking WorkerOrders. */
int worker_run(void *orders);

#endif
