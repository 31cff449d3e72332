#include "referee/process/process.h"

#include "referee/base/encoding.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define QUICK_ANSWER (500 * MICROSECOND)
#define LONGEST_UNPOLLED (2 * MILLISECOND)
enum { YIELD_BACKOFF = 50 };

/* DRAIN_READS of these chunks empty a full pipe; a bot that refills it meanwhile gains nothing. */
enum { CHUNK = 1 << 14, DRAIN_READS = 8, INBOX_BYTES = LONGEST_LINE + 2 };

static bool read_errors(Process *process) {
    static char chunk[4 * CHUNK];
    ssize_t count = read(process->child.errors, chunk, sizeof chunk);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        ev_io_stop(process->set->ev, &process->error_watcher);
    if (count <= 0)
        return false;
    process->clock.needs_referee |= count >= CHUNK;
    log_errors(&process->log, chunk, (size_t)count);
    log_flush(&process->log);
    return true;
}

static void on_errors(struct ev_loop *ev, ev_io *watcher, int events) {
    (void)ev, (void)events;
    read_errors(watcher->data);
}

static bool inbox_is_full(const Process *process) {
    return process->inbox.length - process->heard >= INBOX_BYTES;
}

static bool read_output(Process *process) {
    if (process->output_closed || inbox_is_full(process)) {
        ev_io_stop(process->set->ev, &process->output_watcher);
        return false;
    }
    text_drop_front(&process->inbox, process->heard);
    process->heard = 0;
    char *end = text_room(&process->inbox, CHUNK);
    ssize_t count = read(process->child.output, end, CHUNK);
    process->output_closed = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
    if (count <= 0)
        return false;
    text_end_at(&process->inbox, end + count);
    process->heard_at = now();
    process->clock.needs_referee |= count == CHUNK;
    return true;
}

static const char *skip_padding(const char *at, const char *end) {
    for (;;) {
        if (at < end && (*at == ' ' || *at == '\t' || *at == '\r'))
            at++;
        else if (end - at >= 3 && memcmp(at, BYTE_ORDER_MARK, 3) == 0)
            at += 3;
        else
            return at;
    }
}

static bool is_too_long(const char *line, size_t length) {
    return length > LONGEST_LINE + (size_t)(length > 0 && line[length - 1] == '\r');
}

/* Logs the debug lines at the front. Returns the line break of the message that is then first, or NULL. */
static char *find_message(Process *process) {
    while (process->heard < process->inbox.length) {
        char *line = process->inbox.at + process->heard;
        char *newline = memchr(line, '\n', process->inbox.length - process->heard);
        if (!newline || is_too_long(line, (size_t)(newline - line)))
            break;
        const char *first = skip_padding(line, newline);
        if (*first == '{')
            return newline;
        if (first < newline) {
            process->printed_debug = true;
            log_debug_line(&process->log, line, (size_t)(newline - line));
        }
        process->heard += (size_t)(newline + 1 - line);
    }
    return NULL;
}

static void on_output(struct ev_loop *ev, ev_io *watcher, int events) {
    (void)ev, (void)events;
    Process *process = watcher->data;
    read_output(process);
    /* An idle bot that floods is left to block, but one on the clock must not be. */
    if (process->clock_runs && inbox_is_full(process))
        find_message(process);
}

/* Whether so much waits in either pipe that the process may be blocked on it. */
static bool output_is_backed_up(const Process *process) {
    int output = 0;
    int errors = 0;
    ioctl(process->child.output, FIONREAD, &output);
    ioctl(process->child.errors, FIONREAD, &errors);
    return output >= CHUNK || errors >= CHUNK;
}

bool process_take_line(Process *process, char **line, size_t *length) {
    char *end = find_message(process);
    if (end) {
        char *start = process->inbox.at + process->heard;
        process->heard += (size_t)(end + 1 - start);
        if (process->log.target.transcript)
            log_traffic(&process->log, '<', start, (size_t)(end - start));
        *line = start + (skip_padding(start, end) - start);
        end -= end[-1] == '\r';
        *end = '\0';
        *length = (size_t)(end - *line);
    }
    if (process->log.unwritten.length > 0)
        log_flush(&process->log);
    return end != NULL;
}

const char *process_unfinished_line(const Process *process, size_t *length) {
    const char *start = text_string(&process->inbox) + process->heard;
    size_t held = process->inbox.length - process->heard;
    const char *newline = memchr(start, '\n', held);
    *length = newline ? (size_t)(newline - start) : held;
    return start;
}

/* On a shared processor, stepping aside lets a quick bot answer for less than sleeping and being woken costs.
 * It goes badly if the bot is slow or something else wants the processor, so it is then not tried for a
 * while. */
static bool yield_for_output(Process *process) {
    ProcessSet *set = process->set;
    int64_t started = process->clock.started;
    if (set->processors > 1 || started < process->may_yield_at ||
        started - set->waited_at > LONGEST_UNPOLLED || process->outbox.length > 0)
        return false;
    /* Often the question woke the bot in our place, and it has answered already. */
    bool has_come = read_output(process);
    if (!has_come) {
        sched_yield();
        has_come = read_output(process);
    }
    int64_t lost = (has_come ? process->heard_at : now()) - started;
    process->may_yield_at = started + (has_come && lost < QUICK_ANSWER ? 1 : YIELD_BACKOFF * lost);
    return has_come;
}

static void await_output(Process *process) {
    if (yield_for_output(process))
        return;
    ev_io_start(process->set->ev, &process->output_watcher);
    process->set->waited_at = process->clock.started;
    ev_run(process->set->ev, EVRUN_ONCE);
}

Heard process_await_line(Process *process, char **line, size_t *length) {
    while (!process_take_line(process, line, length)) {
        const char *unfinished = process_unfinished_line(process, length);
        if (is_too_long(unfinished, *length))
            return HEARD_TOO_LONG;
        if (!process->is_overdue && !process_has_ended(process)) {
            await_output(process);
        } else if (process->last_reads++ >= DRAIN_READS || !read_output(process)) {
            return process_has_ended(process) ? HEARD_END : HEARD_TIMEOUT;
        }
    }
    return HEARD_LINE;
}

/* Sends all output so far to the log, since no answer is due any more. */
static void log_output(Process *process) {
    char *line = NULL;
    size_t length = 0;
    while (process_take_line(process, &line, &length))
        if (process->is_job)
            log_debug_line(&process->log, line, length);
    if (inbox_is_full(process))
        process->heard = process->inbox.length;
    if (!process->output_closed)
        ev_io_start(process->set->ev, &process->output_watcher);
}

/* Logs what is left in both pipes, and closes them. */
static void close_output(Process *process) {
    int reads = 0;
    do
        log_output(process);
    while (reads++ < DRAIN_READS && read_output(process));
    size_t length = 0;
    const char *unfinished = process_unfinished_line(process, &length);
    if (length > 0)
        log_debug_line(&process->log, unfinished, length);
    for (reads = 0; reads < DRAIN_READS && read_errors(process); reads++)
        continue;
    ev_io_stop(process->set->ev, &process->output_watcher);
    ev_io_stop(process->set->ev, &process->error_watcher);
    close(process->child.output);
    close(process->child.errors);
    log_close(&process->log);
    text_free(&process->inbox);
    process->heard = 0;
}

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
    process->clock.needs_referee |= process->sent < process->outbox.length || output_is_backed_up(process);
    process->is_overdue |= !clock_tick(&process->clock, time);
    process_hold_restless(process->set, time);
    ev_now_update(ev);
    set_tick(process, now());
}

static void watch(Process *process) {
    struct ev_loop *ev = process->set->ev;
    ev_io_init(&process->input_watcher, on_writable, process->child.input, EV_WRITE);
    ev_io_init(&process->output_watcher, on_output, process->child.output, EV_READ);
    ev_io_init(&process->error_watcher, on_errors, process->child.errors, EV_READ);
    ev_timer_init(&process->tick_watcher, on_tick, 0, 0);
    ev_child_init(&process->exit_watcher, on_child_exit, process->child.pid, 0);
    process->input_watcher.data = process->output_watcher.data = process->error_watcher.data = process;
    process->tick_watcher.data = process->exit_watcher.data = process;
    ev_child_start(ev, &process->exit_watcher);
    ev_io_start(ev, &process->output_watcher);
    ev_io_start(ev, &process->error_watcher);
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
    *process = (Process){.set = set, .launch = launch, .log = {.target = log, .mirror = launch->mirror}};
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
    log_output(process);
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
    close_output(process);
    text_free(&process->outbox);
}

void process_free(Process *process) {
    process_stop(process);
    text_free(&process->log.recent);
}
