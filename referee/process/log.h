/* What a bot prints besides its answers: the end in memory for reports, and all of it in a file if asked. */
#ifndef FLIP7_PROCESS_LOG_H
#define FLIP7_PROCESS_LOG_H

#include "referee/base/text.h"

#include <stdint.h>

enum { LOG_BYTES = 16 << 20 };

/* The strings are borrowed, and all may be NULL. */
typedef struct {
    const char *path;      /* Workers share the file. */
    const char *echo_name; /* Shows each line on standard error too, after this name. */
    bool transcript;
} LogTarget;

typedef struct {
    LogTarget target;
    const char *mirror; /* The launch's. */
    int pid;
    int64_t printed; /* How many bytes in all. */
    Text recent;
    Text unfinished; /* The start of a line of standard error. */
    Text unwritten;
} Log;

/* The file for that bot in a folder of logs, which the caller frees. */
char *log_path(const char *folder, const char *bot_name);

void log_errors(Log *log, const char *bytes, size_t length);

/* A line of standard output that was no answer. */
void log_debug_line(Log *log, const char *line, size_t length);

/* Whole lines sent ('>') or received ('<'). Only a transcript keeps them. */
void log_traffic(Log *log, char direction, const char *bytes, size_t length);

void log_flush(Log *log);

/* Writes a line of the referee's own to the file, marked '*' in a transcript. The log may be closed. */
void log_verdict(Log *log, const char *verdict);

/* Flushes, an unfinished line too, and frees all but `recent`. */
void log_close(Log *log);

/* Appends the last lines logged, safe to show, each after a line break and `indent`. */
void log_quote_end(const Log *log, Text *out, int lines, const char *indent);

#endif
