/* Reading a process's output: its answers line by line, and all else into its log. */
#ifndef FLIP7_PROCESS_PROCESS_OUTPUT_H
#define FLIP7_PROCESS_PROCESS_OUTPUT_H

#include "referee/process/process_state.h"

enum { LONGEST_LINE = 1 << 16 };

typedef enum { HEARD_LINE, HEARD_TIMEOUT, HEARD_END, HEARD_TOO_LONG } Heard;

/* The next line that starts with '{', if one has come; others go to the log. It is stripped of spaces, CR
 * and a byte-order mark, ends with a NUL, and lasts until the next call on this process or its loop. */
bool process_take_line(Process *process, char **line, size_t *length);

/* Waits for such a line while the clock runs. A line that has come is never a timeout. */
Heard process_await_line(Process *process, char **line, size_t *length);

/* Output that no line break has followed yet. */
const char *process_unfinished_line(const Process *process, size_t *length);

/* The rest is for process.c. */

void process_watch_output(Process *process);

/* Whether so much waits in either pipe that the process may be blocked on it. */
bool process_output_is_backed_up(const Process *process);

/* Sends all output so far to the log, since no answer is due any more. */
void process_log_output(Process *process);

/* Logs what is left in both pipes, and closes them. */
void process_close_output(Process *process);

#endif
