#include "referee/process/process_output.h"

#include "referee/base/encoding.h"
#include "referee/base/now.h"

#include <errno.h>
#include <sched.h>
#include <sys/ioctl.h>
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

void process_watch_output(Process *process) {
    ev_io_init(&process->output_watcher, on_output, process->child.output, EV_READ);
    ev_io_init(&process->error_watcher, on_errors, process->child.errors, EV_READ);
    process->output_watcher.data = process->error_watcher.data = process;
    ev_io_start(process->set->ev, &process->output_watcher);
    ev_io_start(process->set->ev, &process->error_watcher);
}

bool process_output_is_backed_up(const Process *process) {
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

void process_log_output(Process *process) {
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

void process_close_output(Process *process) {
    int reads = 0;
    do
        process_log_output(process);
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
