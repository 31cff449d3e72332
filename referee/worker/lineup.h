/* The bots of one worker, as they join and leave. Zero is empty. */
#ifndef FLIP7_WORKER_LINEUP_H
#define FLIP7_WORKER_LINEUP_H

#include "referee/worker/bot_queue.h"

typedef struct {
    BotQueue **at; /* By the bot's number in the run; NULL once it has left. */
    int count;
    int *leaving;
    int leaving_count;
} Lineup;

/* Adds a bot that has no process yet, as the next number or in the place of one that left. If that one is
 * still finishing its games, it stays instead. `own_entrant` is taken over, and may be NULL. */
void lineup_join(Lineup *lineup, int index, LiveBot bot, Bot *own_entrant);
void lineup_leave(Lineup *lineup, int index);

/* Ends the input of each leaving bot that has no game left, and frees it once it has exited or had its time
 * to. It never waits. */
void lineup_see_off(Lineup *lineup);

/* No game may be waiting. */
void lineup_free(Lineup *lineup);

#endif
