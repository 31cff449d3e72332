/* The scheduler of `knockout`. It orders only games that a match is certain to need, whatever the outcomes
 * still to come, so the same games are played in whatever order they finish. A beaten bot leaves. */
#ifndef FLIP7_KNOCKOUT_SCHEDULER_H
#define FLIP7_KNOCKOUT_SCHEDULER_H

#include "referee/knockout/bracket.h"
#include "referee/tournament/schedule/scheduler.h"

typedef struct {
    Scheduler scheduler;
    Bracket bracket;
    int *ordered; /* Games, by match. */
    int *beaten;  /* Bots that are yet to be told to leave. */
    int beaten_count;
} Knockout;

void knockout_init(Knockout *knockout, int bots, int best_of);
void knockout_free(Knockout *knockout);

#endif
