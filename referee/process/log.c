#include "referee/process/log.h"

#include "referee/base/files.h"
#include "referee/base/quote.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { RECENT_BYTES = 4096, LONGEST_UNFINISHED = 1 << 16, LONGEST_QUOTED = 240 };

char *log_path(const char *folder, const char *bot_name) {
    Text path = {0};
    text_printf(&path, "%s/", folder);
    quote_file_name(&path, bot_name);
    text_add(&path, ".log");
    return text_take(&path);
}

static void remember(Log *log, const char *bytes, size_t length) {
    size_t kept = length < RECENT_BYTES ? length : RECENT_BYTES;
    text_add_bytes(&log->recent, bytes + length - kept, kept);
    if (log->recent.length > 2 * RECENT_BYTES)
        text_drop_front(&log->recent, log->recent.length - RECENT_BYTES);
}

static void stamp(Log *log, char direction) {
    struct timespec time;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &time);
    gmtime_r(&time.tv_sec, &parts);
    text_printf(&log->unwritten, "%02d:%02d:%02d.%06ld %d %c ", parts.tm_hour, parts.tm_min, parts.tm_sec,
                time.tv_nsec / 1000, log->pid, direction);
}

static void echo(const Log *log, const char *line, size_t length) {
    SCOPED_TEXT shown = {0};
    quote_lines(&shown, line, length, "");
    fflush(stdout);
    fprintf(stderr, "[%s] %s\n", log->target.echo_name, text_string(&shown));
}

static void add_lines(Log *log, char direction, const char *bytes, size_t length) {
    for (const char *end = bytes + length; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        size_t line_length = (size_t)((newline ? newline : end) - bytes);
        if (log->target.echo_name && direction == '!')
            echo(log, bytes, line_length);
        if (log->target.path) {
            if (log->target.transcript)
                stamp(log, direction);
            text_add_bytes(&log->unwritten, bytes, line_length);
            text_add_char(&log->unwritten, '\n');
        }
        bytes += line_length + (newline != NULL);
    }
}

static bool is_kept(const Log *log) {
    return log->target.path || log->target.echo_name;
}

/* The bytes with the real paths of the bot's files in them, until the next call. */
static const char *take_in(Log *log, const char *bytes, size_t *length) {
    static Text real;
    const char *end = bytes + *length;
    size_t skipped = log->mirror ? strlen(log->mirror) : 0;
    log->printed += (int64_t)*length;
    if (skipped == 0)
        return bytes;
    text_clear(&real);
    for (const char *found; (found = memmem(bytes, (size_t)(end - bytes), log->mirror, skipped));
         bytes = found + skipped)
        text_add_bytes(&real, bytes, (size_t)(found - bytes));
    text_add_bytes(&real, bytes, (size_t)(end - bytes));
    *length = real.length;
    return text_string(&real);
}

void log_errors(Log *log, const char *bytes, size_t length) {
    bytes = take_in(log, bytes, &length);
    remember(log, bytes, length);
    if (!is_kept(log))
        return;
    /* Only whole lines go out, so that the lines of different workers do not mix. */
    size_t whole = length;
    while (whole > 0 && bytes[whole - 1] != '\n')
        whole--;
    if (log->unfinished.length + length - whole > LONGEST_UNFINISHED)
        whole = length;
    if (whole > 0) {
        text_add_bytes(&log->unfinished, bytes, whole);
        add_lines(log, '!', log->unfinished.at, log->unfinished.length);
        text_clear(&log->unfinished);
    }
    text_add_bytes(&log->unfinished, bytes + whole, length - whole);
}

void log_debug_line(Log *log, const char *line, size_t length) {
    line = take_in(log, line, &length);
    log->printed++;
    if (log->recent.length > 0 && log->recent.at[log->recent.length - 1] != '\n')
        remember(log, "\n", 1);
    remember(log, line, length);
    remember(log, "\n", 1);
    if (is_kept(log))
        add_lines(log, '!', line, length);
}

void log_traffic(Log *log, char direction, const char *bytes, size_t length) {
    if (log->target.transcript)
        add_lines(log, direction, bytes, length);
}

/* Moves the last half of a full log to its start, and returns the new size. */
static off_t drop_older_half(int file, off_t size) {
    static char chunk[1 << 16];
    off_t kept = 0;
    for (ssize_t count; (count = pread(file, chunk, sizeof chunk, size - LOG_BYTES / 2 + kept)) > 0;
         kept += count)
        if (pwrite(file, chunk, (size_t)count, kept) != count)
            break;
    return ftruncate(file, kept) == 0 ? kept : size;
}

void log_flush(Log *log) {
    if (log->unwritten.length == 0)
        return;
    if (log->unwritten.length > LOG_BYTES / 2)
        text_drop_front(&log->unwritten, log->unwritten.length - LOG_BYTES / 2);
    /* Opened each time, since a descriptor for each bot would shrink the field that a worker can hold. */
    int file = open(log->target.path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file >= 0) {
        flock(file, LOCK_EX);
        off_t size = lseek(file, 0, SEEK_END);
        if (size + (off_t)log->unwritten.length > LOG_BYTES)
            lseek(file, drop_older_half(file, size), SEEK_SET);
    }
    if (file < 0 || !file_write_all(file, log->unwritten.at, log->unwritten.length))
        host_abort("cannot write the log %s: %s", log->target.path, strerror(errno));
    close(file);
    text_clear(&log->unwritten);
}

void log_verdict(Log *log, const char *verdict) {
    if (!log->target.path)
        return;
    SCOPED char *line = format_string("flip7: %s", verdict);
    add_lines(log, '*', line, strlen(line));
    log_flush(log);
    text_free(&log->unwritten);
}

void log_close(Log *log) {
    add_lines(log, '!', text_string(&log->unfinished), log->unfinished.length);
    log_flush(log);
    text_free(&log->unfinished);
    text_free(&log->unwritten);
}

void log_quote_end(const Log *log, Text *out, int lines, const char *indent) {
    if (log->recent.length == 0)
        return;
    const char *line = text_last_lines(&log->recent, lines);
    const char *end = log->recent.at + log->recent.length;
    while (end > line && (end[-1] == '\n' || end[-1] == '\r'))
        end--;
    while (line < end) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((newline ? newline : end) - line);
        text_printf(out, "\n%s", indent);
        quote_excerpt(out, line, length - (length > 0 && line[length - 1] == '\r'), LONGEST_QUOTED);
        line += length + (newline != NULL);
    }
}
