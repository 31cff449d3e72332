/* The event loop of a guarded worker (see guard.h), and the processes that it holds. One to a worker. */
#ifndef FLIP7_PROCESS_WORKER_LOOP_H
#define FLIP7_PROCESS_WORKER_LOOP_H

#include "referee/base/now.h"
#include "referee/process/process.h"

/* How long a bot has to exit by itself, once its input has ended. */
#define EXIT_TIME (2 * SECOND)

typedef struct {
    struct ev_loop *ev;
    ProcessSet processes;
    Text inbox; /* All that the referee has sent and the worker has not yet dropped. */

    /* Called several times a second, and before a dismissed worker exits. May be NULL. */
    void (*hand_in)(void *context);
    void *context;

    ev_io orders, keeper;
    ev_timer rounds;
    int next_inspected, next_looked_at;
    int64_t may_look_at;
} WorkerLoop;

void worker_loop_open(WorkerLoop *loop);

/* Handles what has happened, waiting if nothing has. A dismissed worker ends its bots and exits in here. */
static inline void worker_loop_wait(WorkerLoop *loop) {
    ev_run(loop->ev, EVRUN_ONCE);
}

/* The same without the wait. */
static inline void worker_loop_poll(WorkerLoop *loop) {
    ev_run(loop->ev, EVRUN_NOWAIT);
}

void worker_loop_pause(WorkerLoop *loop, int64_t duration);

/* Ends every process's input, gives them two seconds to exit, and kills the rest. */
void worker_loop_close(WorkerLoop *loop);

#endif
