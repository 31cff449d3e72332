#include "referee/process/worker_loop.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/process/guard.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define ROUND_TIME (50 * MILLISECOND)
enum { INSPECTED_EACH_ROUND = 4, ORDER_BYTES = 1 << 16 };
enum { LOOKING_SHARE = 200 }; /* At most one part in this many of the time goes on looking at waiting bots. */

static _Noreturn void abandon(WorkerLoop *loop) {
    for (int index = 0; index < loop->processes.count; index++)
        process_kill(loop->processes.at[index]);
    if (loop->hand_in)
        loop->hand_in(loop->context);
    fflush(NULL);
    child_sweep(NULL);
    _exit(EXIT_SIGNAL_BASE + SIGTERM);
}

static void on_guard(struct ev_loop *ev, ev_io *watcher, int events) {
    (void)ev, (void)events;
    WorkerLoop *loop = watcher->data;
    char *end = text_room(&loop->inbox, ORDER_BYTES);
    ssize_t count = read(watcher->fd, end, ORDER_BYTES);
    if (count == 0 || (count < 0 && errno != EINTR))
        abandon(loop);
    text_end_at(&loop->inbox, end + most_of(0, count));
}

/* The process that is thinking is the likeliest to grow, so it is inspected every time. */
static void enforce_limits(WorkerLoop *loop) {
    const ProcessSet *set = &loop->processes;
    for (int index = 0; index < set->count; index++) {
        int place = (index + set->count - loop->next_inspected % set->count) % set->count;
        if (place < INSPECTED_EACH_ROUND || set->at[index]->clock_runs)
            process_enforce_limits(set->at[index]);
    }
    loop->next_inspected = (loop->next_inspected + INSPECTED_EACH_ROUND) % set->count;
}

static void look_for_restless(WorkerLoop *loop) {
    ProcessSet *set = &loop->processes;
    int64_t before = platform_own_time();
    for (int tried = 0; tried < set->count; tried++) {
        Process *process = set->at[loop->next_looked_at %= set->count];
        bool is_due = process_is_between_turns(process) && !process->restraint.is_held;
        loop->next_looked_at += !is_due || !process_look_at(process);
        if (is_due)
            break;
    }
    loop->may_look_at = now() + least_of(LOOKING_SHARE * (platform_own_time() - before), SECOND);
}

static void on_rounds(struct ev_loop *ev, ev_timer *watcher, int events) {
    (void)ev, (void)events;
    WorkerLoop *loop = watcher->data;
    if (loop->hand_in)
        loop->hand_in(loop->context);
    if (loop->processes.count == 0)
        return;
    enforce_limits(loop);
    if (now() >= loop->may_look_at)
        look_for_restless(loop);
    process_hold_restless(&loop->processes, now());
}

void worker_loop_open(WorkerLoop *loop) {
    *loop = (WorkerLoop){.ev = ev_default_loop(EVFLAG_NOENV)};
    if (!loop->ev)
        host_abort("cannot start an event loop: %s", strerror(errno));
    loop->processes = (ProcessSet){.ev = loop->ev, .processors = platform_processors()};
    ev_io_init(&loop->orders, on_guard, GUARD_ORDERS, EV_READ);
    ev_io_init(&loop->keeper, on_guard, GUARD_KEEPER, EV_READ);
    ev_timer_init(&loop->rounds, on_rounds, in_seconds(ROUND_TIME), in_seconds(ROUND_TIME));
    loop->orders.data = loop->keeper.data = loop->rounds.data = loop;
    ev_io_start(loop->ev, &loop->orders);
    ev_io_start(loop->ev, &loop->keeper);
    ev_timer_start(loop->ev, &loop->rounds);
}

void worker_loop_pause(WorkerLoop *loop, int64_t duration) {
    for (int64_t end = now() + duration; now() < end;)
        worker_loop_wait(loop);
}

void worker_loop_close(WorkerLoop *loop) {
    for (int64_t deadline = now() + EXIT_TIME; now() < deadline; worker_loop_wait(loop)) {
        bool all_exited = true;
        for (int index = 0; index < loop->processes.count; index++) {
            process_wind_down(loop->processes.at[index]);
            all_exited &= loop->processes.at[index]->has_exited;
        }
        if (all_exited)
            break;
    }
    for (int index = 0; index < loop->processes.count; index++)
        process_kill(loop->processes.at[index]);
    while (loop->processes.count > 0)
        process_stop(loop->processes.at[loop->processes.count - 1]);
    free(loop->processes.at);
    loop->processes.at = NULL;
    text_free(&loop->inbox);
}
