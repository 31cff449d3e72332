/* A process's life and its input. process_output.c has its output. */
#include "referee/process/process.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/process/process_output.h"

#include <errno.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { IDLE_OUTBOX_BYTES = 1 << 14, SMALL_FIELD = 32, WIDE_PIPE_BYTES = 1 << 18 };

static void on_writable(struct ev_loop *loop, ev_io *watcher, int events) {
    (void)loop, (void)events;
    Process *process = watcher->data;
    process->clock.needs_referee = true;
    /* A batch that fits costs one switch of process. Only such pipes grow, since a user's pipes share a
     * budget. */
    if (!process->is_widened)
        platform_widen_pipe(process->child.input, WIDE_PIPE_BYTES);
    process->is_widened = true;
    process_send(process);
}

static void on_child_exit(struct ev_loop *loop, ev_child *watcher, int events) {
    (void)events;
    Process *process = watcher->data;
    ev_child_stop(loop, watcher);
    process->has_exited = true;
    process->status = watcher->rstatus;
    kill(-process->child.pid, SIGKILL);
}

static void set_tick(Process *process, int64_t time) {
    process->tick_watcher.repeat = in_seconds(most_of(process->clock.due - time, MICROSECOND));
    ev_timer_again(process->host->loop, &process->tick_watcher);
}

static void on_tick(struct ev_loop *loop, ev_timer *watcher, int events) {
    (void)events;
    Process *process = watcher->data;
    int64_t time = now();
    /* After a long wait for a processor, the tick comes before the pipes that the bot is blocked on. */
    process->clock.needs_referee |=
        process->sent < process->outbox.length || process_output_is_backed_up(process);
    process->is_overdue |= !clock_tick(&process->clock, time);
    ev_now_update(loop);
    set_tick(process, now());
}

static void watch(Process *process) {
    struct ev_loop *loop = process->host->loop;
    ev_io_init(&process->input_watcher, on_writable, process->child.input, EV_WRITE);
    ev_timer_init(&process->tick_watcher, on_tick, 0, 0);
    ev_child_init(&process->exit_watcher, on_child_exit, process->child.pid, 0);
    process->input_watcher.data = process->tick_watcher.data = process->exit_watcher.data = process;
    ev_child_start(loop, &process->exit_watcher);
    process_watch_output(process);
}

int process_start(Process *process, Host *host, const Launch *launch, LogTarget log) {
    process_free(process);
    *process = (Process){.host = host, .launch = launch, .log.target = log};
    int error = child_start(&process->child, launch);
    if (error)
        return error;
    process->is_running = true;
    process->log.pid = process->child.pid;
    host->live = grow_array(host->live, (size_t)host->live_count, sizeof(Process *));
    host->live[host->live_count++] = process;
    watch(process);
    return 0;
}

static void empty_outbox(Process *process) {
    ev_io_stop(process->host->loop, &process->input_watcher);
    process->sent = process->transcribed = 0;
    if (process->outbox.capacity > IDLE_OUTBOX_BYTES && process->host->live_count > SMALL_FIELD)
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
    ssize_t written = write(process->child.input, outbox->at + process->sent, outbox->length - process->sent);
    if (written < 0 && errno != EAGAIN && errno != EINTR) {
        /* It has closed its input. Its exit or its clock will tell what that means. */
        process->input_closed = true;
        ev_io_stop(process->host->loop, &process->input_watcher);
        return;
    }
    process->sent += written > 0 ? (size_t)written : 0;
    if (process->sent == outbox->length)
        empty_outbox(process);
    else
        ev_io_start(process->host->loop, &process->input_watcher);
}

size_t process_unread(const Process *process) {
    int in_pipe = 0;
    ioctl(process->child.input, FIONREAD, &in_pipe);
    return process->outbox.length - process->sent + (size_t)in_pipe;
}

void process_start_clock(Process *process, int64_t allowance) {
    int64_t time = now();
    clock_start(&process->clock, process->child.pid, process->host->processors, time, allowance);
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
    ev_timer_stop(process->host->loop, &process->tick_watcher);
    return clock_stop(&process->clock, most_of(process->heard_at, process->clock.started), free_time);
}

bool process_await_exit(Process *process, int64_t patience) {
    for (int64_t deadline = now() + patience; !process->has_exited && now() < deadline;)
        host_wait(process->host);
    return process->has_exited;
}

static void close_input(Process *process) {
    ev_io_stop(process->host->loop, &process->input_watcher);
    if (process->child.input >= 0)
        close(process->child.input);
    process->child.input = -1;
    process->input_closed = true;
}

void process_wind_down(Process *process) {
    if (process->sent == process->outbox.length || process->input_closed)
        close_input(process);
    process_log_output(process);
}

void process_enforce_limits(Process *process) {
    const Launch *launch = process->launch;
    if (process->has_exited || (!launch->memory_mb && !launch->most_threads))
        return;
    /* The kernel's limits hold for each process alone, miss shared memory, and let root fork freely. */
    Usage usage = platform_usage(process->child.pid);
    if (launch->memory_mb && usage.memory_kib > launch->memory_mb << 10)
        process->over_limit = "memory";
    else if (launch->most_threads && usage.threads > launch->most_threads)
        process->over_limit = "processes and threads";
    if (process->over_limit)
        process_kill(process);
}

void process_kill(Process *process) {
    if (process->has_exited)
        return;
    kill(-process->child.pid, SIGKILL);
    kill(process->child.pid, SIGKILL); /* It may have left its group. */
}

void process_stop(Process *process) {
    if (!process->is_running)
        return;
    Host *host = process->host;
    process_stop_clock(process, UNLIMITED);
    ev_child_stop(host->loop, &process->exit_watcher);
    process_kill(process);
    if (!process->has_exited)
        child_reap(process->child.pid, 10 * SECOND, &process->status);
    process->has_exited = true;
    process->is_running = false;
    for (int index = 0; index < host->live_count; index++)
        if (host->live[index] == process)
            host->live[index] = host->live[--host->live_count];
    host_sweep(host);
    close_input(process);
    process_close_output(process);
    text_free(&process->outbox);
}

void process_free(Process *process) {
    process_stop(process);
    text_free(&process->log.recent);
}
