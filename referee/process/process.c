/* A process's life and its input. process_output.c has its output. */
#include "referee/process/process.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define SHORTEST_PAUSE (2 * MILLISECOND)
enum { IDLE_OUTBOX_BYTES = 1 << 14, SMALL_FIELD = 32, WIDE_PIPE_BYTES = 1 << 18 };

static void on_writable(struct ev_loop *ev, ev_io *watcher, int events) {
    (void)ev, (void)events;
    Process *process = watcher->data;
    process->clock.needs_referee = true;
    /* A batch that fits costs one switch of process. Only such pipes grow, since a user's pipes share a
     * budget. */
    if (!process->is_widened)
        platform_widen_pipe(process->child.input, WIDE_PIPE_BYTES);
    process->is_widened = true;
    process_send(process);
}

static void on_child_exit(struct ev_loop *ev, ev_child *watcher, int events) {
    (void)events;
    Process *process = watcher->data;
    ev_child_stop(ev, watcher);
    process->has_exited = true;
    process->status = watcher->rstatus;
    kill(-process->child.pid, SIGKILL);
}

bool process_look_at(Process *process) {
    bool is_busy = restraint_look(&process->restraint, process->child.pid);
    process->set->has_restless |= process->restraint.burning > 0;
    return is_busy;
}

void process_hold_restless(const ProcessSet *set, int64_t time) {
    for (int index = 0; set->has_restless && index < set->count; index++) {
        Process *process = set->at[index];
        int64_t pause = time - process->clock.started;
        if (process_is_between_turns(process) && pause >= SHORTEST_PAUSE)
            restraint_hold(&process->restraint, process->child.pid, pause);
    }
}

static void release(Process *process) {
    if (process->restraint.is_held && !process->has_exited)
        restraint_release(&process->restraint, process->child.pid);
}

static void set_tick(Process *process, int64_t time) {
    process->tick_watcher.repeat = in_seconds(most_of(process->clock.due - time, MICROSECOND));
    ev_timer_again(process->set->ev, &process->tick_watcher);
}

static void on_tick(struct ev_loop *ev, ev_timer *watcher, int events) {
    (void)events;
    Process *process = watcher->data;
    int64_t time = now();
    /* After a long wait for a processor, the tick comes before the pipes that the bot is blocked on. */
    process->clock.needs_referee |=
        process->sent < process->outbox.length || process_output_is_backed_up(process);
    process->is_overdue |= !clock_tick(&process->clock, time);
    process_hold_restless(process->set, time);
    ev_now_update(ev);
    set_tick(process, now());
}

static void watch(Process *process) {
    struct ev_loop *ev = process->set->ev;
    ev_io_init(&process->input_watcher, on_writable, process->child.input, EV_WRITE);
    ev_timer_init(&process->tick_watcher, on_tick, 0, 0);
    ev_child_init(&process->exit_watcher, on_child_exit, process->child.pid, 0);
    process->input_watcher.data = process->tick_watcher.data = process->exit_watcher.data = process;
    ev_child_start(ev, &process->exit_watcher);
    process_watch_output(process);
}

/* Gauges are worth less than the pipes of a large field. */
static void spare_descriptors(const ProcessSet *set) {
    struct rlimit limit;
    if (PLATFORM.counts_unread || getrlimit(RLIMIT_NOFILE, &limit) != 0 ||
        limit.rlim_cur >= (rlim_t)(PIPES_A_PROCESS + 1) * (rlim_t)(set->count + 1) + SPARE_DESCRIPTORS)
        return;
    for (int index = 0; index < set->count; index++)
        child_close_gauge(&set->at[index]->child);
}

int process_start(Process *process, ProcessSet *set, const Launch *launch, LogTarget log) {
    process_free(process);
    *process = (Process){.set = set, .launch = launch, .log.target = log};
    spare_descriptors(set);
    int error = child_start(&process->child, launch);
    if (error)
        return error;
    process->is_running = true;
    process->log.pid = process->child.pid;
    set->at = grow_array(set->at, (size_t)set->count, sizeof(Process *));
    set->at[set->count++] = process;
    watch(process);
    return 0;
}

static void empty_outbox(Process *process) {
    ev_io_stop(process->set->ev, &process->input_watcher);
    process->sent = process->transcribed = 0;
    if (process->outbox.capacity > IDLE_OUTBOX_BYTES && process->set->count > SMALL_FIELD)
        text_free(&process->outbox);
    text_clear(&process->outbox);
}

void process_send(Process *process) {
    Text *outbox = &process->outbox;
    if (process->log.target.transcript) {
        log_traffic(&process->log, '>', text_string(outbox) + process->transcribed,
                    outbox->length - process->transcribed);
        process->transcribed = outbox->length;
        log_flush(&process->log);
    }
    if (process->sent == outbox->length || process->input_closed)
        return;
    release(process);
    ssize_t written = write(process->child.input, outbox->at + process->sent, outbox->length - process->sent);
    if (written < 0 && errno != EAGAIN && errno != EINTR) {
        /* It has closed its input. Its exit or its clock will tell what that means. */
        process->input_closed = true;
        ev_io_stop(process->set->ev, &process->input_watcher);
        return;
    }
    process->sent += written > 0 ? (size_t)written : 0;
    if (process->sent == outbox->length)
        empty_outbox(process);
    else
        ev_io_start(process->set->ev, &process->input_watcher);
}

bool process_left_unread(const Process *process, size_t bytes) {
    int in_pipe = child_unread(&process->child);
    return in_pipe < 0 || process->outbox.length - process->sent + (size_t)in_pipe >= bytes;
}

void process_start_clock(Process *process, int64_t allowance) {
    release(process);
    int64_t time = now();
    clock_start(&process->clock, process->child.pid, process->set->processors, time, allowance);
    process->clock_runs = true;
    process->is_overdue = false;
    process->last_reads = 0;
    /* The loop's time may be stale, which can only make the first tick early; the clock ignores those. */
    set_tick(process, time);
}

Reading process_stop_clock(Process *process, int64_t free_time) {
    if (!process->clock_runs)
        return (Reading){0};
    process->clock_runs = process->is_overdue = false;
    ev_timer_stop(process->set->ev, &process->tick_watcher);
    return clock_stop(&process->clock, most_of(process->heard_at, process->clock.started), free_time);
}

bool process_await_exit(Process *process, int64_t patience) {
    for (int64_t deadline = now() + patience; !process->has_exited && now() < deadline;)
        ev_run(process->set->ev, EVRUN_ONCE);
    return process->has_exited;
}

static void close_input(Process *process) {
    ev_io_stop(process->set->ev, &process->input_watcher);
    if (process->child.input >= 0)
        close(process->child.input);
    process->child.input = -1;
    child_close_gauge(&process->child);
    process->input_closed = true;
}

void process_wind_down(Process *process) {
    release(process);
    if (process->sent == process->outbox.length || process->input_closed)
        close_input(process);
    process_log_output(process);
}

bool process_enforce_limits(Process *process) {
    if (!process->has_exited && !limits_hold(&process->limits, process->launch, process->child.pid))
        process_kill(process);
    return process->limits.breach == WITHIN_LIMITS;
}

void process_kill(Process *process) {
    if (process->has_exited)
        return;
    kill(-process->child.pid, SIGKILL);
    kill(process->child.pid, SIGKILL); /* It may have left its group. */
}

void process_describe_end(const Process *process, Text *out) {
    if (process->limits.breach)
        limits_describe_breach(out, &process->limits, process->launch);
    else
        child_describe_end(out, process->status, process->launch->is_wrapped);
}

/* Kills what dead processes have left behind. */
static void sweep(const ProcessSet *set) {
    Pids spared = {0};
    for (int index = 0; index < set->count; index++)
        if (!set->at[index]->has_exited)
            APPEND(spared.at, spared.count, set->at[index]->child.pid);
    child_sweep(&spared);
    free(spared.at);
}

void process_stop(Process *process) {
    if (!process->is_running)
        return;
    ProcessSet *set = process->set;
    process_stop_clock(process, UNLIMITED);
    ev_child_stop(set->ev, &process->exit_watcher);
    process_kill(process);
    if (!process->has_exited)
        child_reap(process->child.pid, 10 * SECOND, &process->status);
    process->has_exited = true;
    process->is_running = false;
    for (int index = 0; index < set->count; index++)
        if (set->at[index] == process)
            set->at[index] = set->at[--set->count];
    sweep(set);
    close_input(process);
    process_close_output(process);
    text_free(&process->outbox);
}

void process_free(Process *process) {
    process_stop(process);
    text_free(&process->log.recent);
}
