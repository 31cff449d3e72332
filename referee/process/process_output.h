/* What process.c needs of process_output.c. */
#ifndef FLIP7_PROCESS_PROCESS_OUTPUT_H
#define FLIP7_PROCESS_PROCESS_OUTPUT_H

#include "referee/process/process.h"

void process_watch_output(Process *process);

/* Whether so much waits in either pipe that the process may be blocked on it. */
bool process_output_is_backed_up(const Process *process);

/* Sends all output so far to the log, since no answer is due any more. */
void process_log_output(Process *process);

/* Logs what is left in both pipes, and closes them. */
void process_close_output(Process *process);

#endif
