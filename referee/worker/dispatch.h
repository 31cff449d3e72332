/* The referee's end of the workers' orders. Each fixture goes to the worker that has the fewest in hand among
 * those that have asked for more, and every worker hears of a bot that joins or leaves. */
#ifndef FLIP7_WORKER_DISPATCH_H
#define FLIP7_WORKER_DISPATCH_H

#include "referee/worker/messages.h"

typedef struct {
    int descriptor; /* Non-blocking. */
    Text unsent;
    int wanted;      /* Fixtures that it has asked for. */
    int64_t in_hand; /* Fixtures that it was given, and has not reported. */
    bool is_waiting; /* It has been told that there are no more for now. */
} Outbox;

/* `*joining` is set, with ORDER_JOIN, to the prepared bot. */
typedef SchedulerAnswer (*OrderSource)(void *context, Order *order, const Bot **joining);

typedef struct {
    Outbox *outboxes; /* By worker. */
    int count;
    int64_t fair_share; /* No worker holds more, or one could take all the games of a short run. */
    bool has_ended;
} Dispatch;

/* Takes as many orders as the workers have room for, and writes what their pipes will take. */
void dispatch_orders(Dispatch *dispatch, OrderSource source, void *context);

#endif
