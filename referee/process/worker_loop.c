#include "referee/process/worker_loop.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/process/guard.h"
#include "referee/process/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define ROUNDS_SECONDS 0.05
#define EXIT_TIME (2 * SECOND)
enum { INSPECTED_EACH_ROUND = 4 };

static _Noreturn void abandon(Host *host) {
    for (int index = 0; index < host->live_count; index++)
        process_kill(host->live[index]);
    if (host->hand_in)
        host->hand_in(host->context);
    fflush(NULL);
    child_sweep(NULL);
    _exit(EXIT_SIGNAL_BASE + SIGTERM);
}

static void on_guard(struct ev_loop *loop, ev_io *watcher, int events) {
    (void)loop, (void)events;
    Host *host = watcher->data;
    char order = 0;
    ssize_t count = read(watcher->fd, &order, 1);
    if (count == 0 || (count < 0 && errno != EINTR))
        abandon(host);
    host->has_order |= count > 0;
}

static void on_rounds(struct ev_loop *loop, ev_timer *watcher, int events) {
    (void)loop, (void)events;
    Host *host = watcher->data;
    if (host->hand_in)
        host->hand_in(host->context);
    for (int count = 0; count < INSPECTED_EACH_ROUND && count < host->live_count; count++) {
        host->next_inspected = (host->next_inspected + 1) % host->live_count;
        process_enforce_limits(host->live[host->next_inspected]);
    }
}

void host_open(Host *host) {
    *host = (Host){.loop = ev_default_loop(EVFLAG_NOENV), .processors = platform_processors()};
    if (!host->loop)
        host_abort("cannot start an event loop: %s", strerror(errno));
    ev_io_init(&host->orders, on_guard, GUARD_ORDERS, EV_READ);
    ev_io_init(&host->keeper, on_guard, GUARD_KEEPER, EV_READ);
    ev_timer_init(&host->rounds, on_rounds, ROUNDS_SECONDS, ROUNDS_SECONDS);
    host->orders.data = host->keeper.data = host->rounds.data = host;
    ev_io_start(host->loop, &host->orders);
    ev_io_start(host->loop, &host->keeper);
    ev_timer_start(host->loop, &host->rounds);
}

void host_pause(Host *host, int64_t duration) {
    for (int64_t end = now() + duration; now() < end;)
        host_wait(host);
}

void host_sweep(Host *host) {
    Pids spared = {0};
    for (int index = 0; index < host->live_count; index++)
        if (!host->live[index]->has_exited)
            APPEND(spared.at, spared.count, host->live[index]->child.pid);
    child_sweep(&spared);
    free(spared.at);
}

void host_close(Host *host) {
    for (int64_t deadline = now() + EXIT_TIME; now() < deadline; host_wait(host)) {
        bool all_exited = true;
        for (int index = 0; index < host->live_count; index++) {
            process_wind_down(host->live[index]);
            all_exited &= host->live[index]->has_exited;
        }
        if (all_exited)
            break;
    }
    for (int index = 0; index < host->live_count; index++)
        process_kill(host->live[index]);
    while (host->live_count > 0)
        process_stop(host->live[host->live_count - 1]);
    free(host->live);
    host->live = NULL;
}
