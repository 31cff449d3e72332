/* Exit codes, and errors on their way to the user. */
#ifndef FLIP7_BASE_PROBLEM_H
#define FLIP7_BASE_PROBLEM_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

enum {
    EXIT_DONE = 0,
    EXIT_NO = 1,
    EXIT_USAGE = 2,
    EXIT_UNDECIDED = 3,
    EXIT_FAULT = 4,
    EXIT_HOST = 5,
    EXIT_SIGNAL_BASE = 128,
};

typedef struct {
    int status;
    char message[8192];
} Problem;

void problem_format(Problem *problem, int status, const char *format, ...) PRINTF_LIKE(3);

/* Puts text before the message, to say where it happened. */
void problem_prefix(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

/* These set the problem and are false, so that a failing function can return them. */
#define BAD_INPUT(problem, ...) (problem_format(problem, EXIT_USAGE, __VA_ARGS__), false)
#define HOST_FAILED(problem, ...) (problem_format(problem, EXIT_HOST, __VA_ARGS__), false)
#define PROBLEM_IN(problem, ...) (problem_prefix(problem, __VA_ARGS__), false)

/* For a host that cannot go on, as when it is out of memory or processes. */
_Noreturn void host_abort(const char *format, ...) PRINTF_LIKE(1);

#endif
