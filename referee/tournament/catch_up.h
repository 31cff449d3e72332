/* Taking a scheduler's orders for a run that may be resumed.
 *
 * A scheduler is pure, so a resume rebuilds it by asking for the same orders and telling it the same
 * outcomes, in the order of the results file. Whatever it ordered on the way and the file lacks is the
 * backlog, which is played first. A scheduler that needs no outcomes is simply asked from its start, and
 * games that the file has are passed over. */
#ifndef FLIP7_TOURNAMENT_CATCH_UP_H
#define FLIP7_TOURNAMENT_CATCH_UP_H

#include "referee/base/problem.h"
#include "referee/results/game_set.h"
#include "referee/tournament/schedule/scheduler.h"

/* Set the first three, and zero the rest. */
typedef struct {
    Scheduler *scheduler;
    const GameSet *played; /* NULL for a new run. */
    int seats;

    Order *backlog; /* Their prefixes are owned. */
    int backlog_count, backlog_taken;
} CatchUp;

/* Tells the scheduler the games of its results file. Fails if it would not have ordered them. */
bool catch_up_read(CatchUp *catch_up, const char *path, Problem *problem);

/* As the scheduler's `next`, but only for what is still to do. */
SchedulerAnswer catch_up_next(CatchUp *catch_up, Order *order);
void catch_up_free(CatchUp *catch_up);

#endif
