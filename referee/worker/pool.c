#include "referee/worker/pool.h"

#include "referee/base/interrupt.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/worker/capacity.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#define HOLD_TIME SECOND
#define HALT_PATIENCE (3 * SECOND)
enum { POLL_MS = 100, REPORT_PIPE_BYTES = 1 << 18 };

static bool has_room(const Pool *pool, const PoolWorker *worker) {
    return worker->wanted > 0 && worker->in_hand < pool->fair_share;
}

static PoolWorker *least_busy(const Pool *pool) {
    PoolWorker *least = NULL;
    FOR_EACH (PoolWorker, worker, pool->workers, pool->count)
        if (has_room(pool, worker) && (!least || worker->in_hand < least->in_hand))
            least = worker;
    return least;
}

static void give_fixture(PoolWorker *worker, const Fixture *fixture) {
    message_write_play(&worker->unsent, fixture);
    worker->wanted--;
    worker->in_hand++;
    worker->is_waiting = false;
}

static void tell_all(Pool *pool, MessageKind kind, int bot, const Bot *joining) {
    FOR_EACH (PoolWorker, worker, pool->workers, pool->count)
        if (kind == MESSAGE_JOIN)
            message_write_join(&worker->unsent, bot, joining);
        else
            message_write(&worker->unsent, kind, bot);
}

static void take_orders(Pool *pool) {
    for (PoolWorker *worker; !pool->has_ended && (worker = least_busy(pool));) {
        Order order;
        const Bot *joining = NULL;
        SchedulerAnswer answer = pool->listener.order(pool->listener.context, &order, &joining);
        if (answer == SCHEDULER_WAIT)
            return;
        pool->has_ended = answer == SCHEDULER_DONE;
        if (pool->has_ended)
            tell_all(pool, MESSAGE_END, 0, NULL);
        else if (order.kind == ORDER_PLAY)
            give_fixture(worker, &order.fixture);
        else
            tell_all(pool, order.kind == ORDER_JOIN ? MESSAGE_JOIN : MESSAGE_LEAVE, order.bot, joining);
    }
}

static void send_some(PoolWorker *worker) {
    ssize_t written = write(worker->guard.orders, worker->unsent.at, worker->unsent.length);
    if (written > 0)
        text_drop_front(&worker->unsent, (size_t)written);
    else if (errno != EAGAIN && errno != EINTR)
        text_clear(&worker->unsent); /* The worker is gone, as its reports will show. */
}

/* Takes as many orders as the workers have room for, and writes what their pipes will take. */
static void dispatch_orders(Pool *pool) {
    take_orders(pool);
    FOR_EACH (PoolWorker, worker, pool->workers, pool->count) {
        if (worker->wanted > 0 && !worker->is_waiting && !pool->has_ended) {
            message_write(&worker->unsent, MESSAGE_WAIT, 0);
            worker->is_waiting = true;
        }
        if (worker->unsent.length > 0)
            send_some(worker);
    }
}

static void deliver(Pool *pool, char *line, size_t length) {
    if (!pool->is_halted && !pool->listener.game(pool->listener.context, line, length))
        pool->is_halted = true;
}

static void note_broken(Pool *pool, char *report) {
    char *cause = NULL;
    long bot = strtol(report, &cause, 10);
    SCOPED_JSON parsed = json_parse(cause, strlen(cause), NULL);
    pool->plan.field->at[bot].broken = copy_string(cJSON_IsString(parsed) ? parsed->valuestring : cause);
}

static void handle_report(Pool *pool, PoolWorker *worker, char *report, size_t length) {
    char *body = report + 1;
    worker->in_hand -= *report == REPORT_GAME || *report == REPORT_CRASH_GAME;
    if (*report == REPORT_GAME) {
        deliver(pool, body, length - 1);
    } else if (*report == REPORT_CRASH_GAME) {
        APPEND(pool->held, pool->held_count, ((HeldGame){copy_string(body), now() + HOLD_TIME}));
    } else if (*report == REPORT_BROKEN) {
        note_broken(pool, body);
    } else if (*report == REPORT_DEBUG) {
        pool->listener.debug_printed(pool->listener.context, (int)strtol(body, NULL, 10));
    } else if (*report == REPORT_WANT) {
        worker->wanted += (int)strtol(body, NULL, 10);
    } else if (*report == REPORT_GREETED) {
        worker->has_greeted = true;
        pool->memory_kib += strtoll(body, NULL, 10);
    } else {
        worker->is_done = true;
    }
}

/* Waits briefly for reports and handles them. Returns how many workers are still there. */
static int listen_once(Pool *pool) {
    static struct pollfd watched[2 * MAX_JOBS];
    for (int index = 0; index < pool->count; index++) {
        const PoolWorker *worker = &pool->workers[index];
        bool has_unsent = worker->unsent.length > 0 && !pool->is_halted;
        watched[index] =
            (struct pollfd){.fd = worker->is_gone ? -1 : worker->guard.reports, .events = POLLIN};
        watched[pool->count + index] =
            (struct pollfd){.fd = has_unsent ? worker->guard.orders : -1, .events = POLLOUT};
    }
    poll(watched, 2 * (nfds_t)pool->count, POLL_MS);
    int present = 0;
    for (int index = 0; index < pool->count; index++) {
        PoolWorker *worker = &pool->workers[index];
        if (watched[index].revents && lines_fill(&worker->reports) <= 0) {
            worker->is_gone = true;
            pool->has_lost_worker |= !worker->is_done && worker->guard.orders >= 0;
        }
        char *report = NULL;
        for (size_t length = 0; lines_take(&worker->reports, &report, &length);)
            handle_report(pool, worker, report, length);
        present += !worker->is_gone;
    }
    return present;
}

static bool check_health(const Pool *pool, Problem *problem) {
    if (interrupt_signal()) {
        problem_format(problem, EXIT_SIGNAL_BASE + interrupt_signal(), "interrupted");
        return false;
    }
    return !pool->has_lost_worker || HOST_FAILED(problem, "a worker died, so the run has stopped");
}

static void retire_workers(Pool *pool, int kept) {
    for (int index = kept; index < pool->count; index++)
        guard_dismiss(&pool->workers[index].guard);
    while (pool->count > kept) {
        PoolWorker *worker = &pool->workers[--pool->count];
        guard_finish(&worker->guard);
        text_free(&worker->reports.buffer);
        text_free(&worker->unsent);
    }
}

bool pool_start(Pool *pool, const Plan *plan, Problem *problem) {
    *pool = (Pool){.plan = *plan};
    interrupt_defer(true);
    signal(SIGPIPE, SIG_IGN);
    int count = (int)least_of(plan->settings->jobs, most_of(1, plan->games_left));
    if (!capacity_fit_limits(&count, (int)most_of(plan->field->count, plan->most_bots), problem))
        return false;
    pool->halt = allocate_shared(sizeof *pool->halt);
    pool->workers = allocate((size_t)count, sizeof *pool->workers);
    int64_t free_kib = platform_free_memory_kib();
    for (; pool->count < count; pool->count++) {
        PoolWorker *worker = &pool->workers[pool->count];
        guard_start(&worker->guard, worker_run, &(WorkerBrief){*plan, pool->halt, pool->count, count});
        worker->reports.descriptor = worker->guard.reports;
        fcntl(worker->guard.orders, F_SETFL, O_NONBLOCK);
        /* So that workers play on while the results are being synced to disk. */
        platform_widen_pipe(worker->guard.reports, REPORT_PIPE_BYTES);
    }
    for (int index = 0; index < count; index++)
        while (!pool->workers[index].has_greeted) {
            listen_once(pool);
            if (!check_health(pool, problem))
                return false;
        }
    retire_workers(pool, capacity_fit_memory(count, pool->memory_kib, free_kib));
    return check_health(pool, problem);
}

static void release_held(Pool *pool) {
    int kept = 0;
    int64_t time = now();
    for (int index = 0; index < pool->held_count; index++) {
        HeldGame held = pool->held[index];
        if (held.until > time && !pool->is_halted) {
            pool->held[kept++] = held;
            continue;
        }
        deliver(pool, held.line, strlen(held.line));
        free(held.line);
    }
    pool->held_count = kept;
}

bool pool_play(Pool *pool, PoolListener listener, Problem *problem) {
    pool->listener = listener;
    pool->fair_share = most_of(1, (pool->plan.games_left + pool->count - 1) / pool->count);
    int64_t give_up_at = INT64_MAX;
    for (int present = 1; (present > 0 || pool->held_count > 0) && now() < give_up_at;) {
        if (!pool->is_halted)
            dispatch_orders(pool);
        present = listen_once(pool);
        if (!check_health(pool, problem))
            break;
        release_held(pool);
        pool->is_halted = pool->is_halted || !listener.tick(listener.context);
        if (pool->is_halted) {
            atomic_store(pool->halt, true);
            give_up_at = least_of(give_up_at, now() + HALT_PATIENCE);
        }
    }
    for (int index = 0; index < pool->count; index++)
        guard_dismiss(&pool->workers[index].guard);
    for (int index = 0; index < pool->count; index++)
        while (!pool->workers[index].is_gone)
            listen_once(pool);
    return check_health(pool, problem);
}

void pool_stop(Pool *pool) {
    retire_workers(pool, 0);
    for (int index = 0; index < pool->held_count; index++)
        free(pool->held[index].line);
    if (pool->halt)
        munmap(pool->halt, sizeof *pool->halt);
    free(pool->held);
    free(pool->workers);
    *pool = (Pool){0};
    signal(SIGPIPE, SIG_DFL);
    interrupt_defer(false);
}
