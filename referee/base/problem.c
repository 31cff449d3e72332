#include "referee/base/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void problem_format(Problem *problem, int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->message, sizeof problem->message, format, arguments);
    va_end(arguments);
    problem->status = status;
}

void problem_prefix(Problem *problem, const char *format, ...) {
    Problem inner = *problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->message, sizeof problem->message, format, arguments);
    va_end(arguments);
    size_t used = strlen(problem->message);
    snprintf(problem->message + used, sizeof problem->message - used, "%s", inner.message);
}

void host_abort(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "flip7: %s\n", message);
    _exit(EXIT_HOST);
}
