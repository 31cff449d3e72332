/* Workers that leave nothing running, however they or the referee end.
 *
 *     referee -- keeper -- worker -- bots
 *
 * The keeper only waits. When the worker ends, or the referee dismisses it or dies, the keeper
 * kills all that is left below it. If the keeper is killed instead, the worker notices and does the same.
 * Both adopt orphans, so a bot's children cannot escape; and since the keeper had no children before, it
 * ends nothing that the run did not start. Both ignore Ctrl-C: the referee decides what that means. */
#ifndef FLIP7_PROCESS_GUARD_H
#define FLIP7_PROCESS_GUARD_H

#include "referee/base/text.h"

#include <sys/types.h>

/* The worker's descriptors. Apart from the standard three, it inherits no others. */
enum { GUARD_ORDERS = 3, GUARD_REPORTS, GUARD_KEEPER, GUARD_DESCRIPTORS };

/* Returns the worker's exit status. */
typedef int (*GuardedWork)(void *context);

/* The referee's side. */
typedef struct {
    pid_t keeper;
    int orders;
    int reports; /* Reads as ended once the worker is gone. */
} Guard;

void guard_start(Guard *guard, GuardedWork work, void *context);

/* Tells the worker to stop at once. */
void guard_dismiss(Guard *guard);

/* Dismisses the worker and waits until nothing of it is left. Returns its exit status, or 128 plus the
 * signal that killed it. */
int guard_finish(Guard *guard);

/* Does `work` in a worker, and appends what it reports to `reports`, which may be NULL. Returns its exit
 * status; 128 plus the signal if the referee was interrupted; or EXIT_HOST if the worker was killed. */
int guard_run(GuardedWork work, void *context, Text *reports);

#endif
