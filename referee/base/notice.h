/* Telling the user something on standard error. */
#ifndef FLIP7_BASE_NOTICE_H
#define FLIP7_BASE_NOTICE_H

#include "referee/base/problem.h"

#include <stdio.h>

/* Prints the problem and returns its exit code. */
int problem_report(const Problem *problem);

/* A line on standard error. Control characters in it are shown, never sent to the terminal. */
void notice(const char *format, ...) PRINTF_LIKE(1);

/* A line on any stream, shown in the same way. */
void print_safely(FILE *out, const char *format, ...) PRINTF_LIKE(2);

#endif
