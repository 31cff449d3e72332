/* One worker of a pool: it greets its share of the bots, reports, and then carries out its orders in turn. */
#ifndef FLIP7_WORKER_WORKER_H
#define FLIP7_WORKER_WORKER_H

#include "referee/results/run_kind.h"
#include "referee/roster/field.h"
#include "referee/settings/settings.h"
#include "referee/worker/messages.h"
#include "referee/worker/think_times.h"

/* What the workers start from. All that it points to must outlive the pool. */
typedef struct {
    const Settings *settings; /* With `seed` and `seats` settled. */
    Field *field;             /* Prepared: the bots that are there at the start. */
    const RunKind *kind;
    int64_t games_left;      /* At most; there are no more workers than that. */
    int most_bots;           /* At one time, if joining can make them more than the field. */
    bool shares_time;        /* As for a driver. */
    ThinkTimes *think_times; /* The same, in shared memory. */
} Plan;

typedef struct {
    Plan plan;
    atomic_bool *halt; /* In memory shared by the pool, so that it overtakes the orders. */
    int index, count;
} WorkerBrief;

/* A GuardedWork, taking a WorkerBrief. */
int worker_run(void *brief);

#endif
