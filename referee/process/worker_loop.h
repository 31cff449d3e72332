/* The event loop of a guarded worker (see guard.h), and the processes that it holds. One to a worker. */
#ifndef FLIP7_PROCESS_HOST_H
#define FLIP7_PROCESS_HOST_H

#include "referee/process/platform.h"

#include <ev.h>

typedef struct Process Process;

typedef struct {
    struct ev_loop *loop;
    int processors;
    int64_t waited_at; /* About when the loop last ran for an answer. */
    Process **live;
    int live_count;
    bool has_order; /* The referee has sent a byte. */

    /* Called several times a second, and before a dismissed worker exits. May be NULL. */
    void (*hand_in)(void *context);
    void *context;

    ev_io orders, keeper;
    ev_timer rounds;
    int next_inspected;
} Host;

void host_open(Host *host);

/* Handles what has happened, waiting if nothing has. A dismissed worker ends its bots and exits in here. */
static inline void host_wait(Host *host) {
    ev_run(host->loop, EVRUN_ONCE);
}

/* The same without the wait. */
static inline void host_poll(Host *host) {
    ev_run(host->loop, EVRUN_NOWAIT);
}

void host_pause(Host *host, int64_t duration);

/* Kills what dead processes have left behind. */
void host_sweep(Host *host);

/* Ends every process's input, gives them two seconds to exit, and kills the rest. */
void host_close(Host *host);

#endif
