/* One bot process: its pipes, clock and log. It knows lines, not cards.
 *
 * Calls block, running the worker's loop meanwhile, so one bot thinks at a time in a worker. The loop keeps
 * every process's input flowing and its standard error drained. End of output and the exit come in either
 * order, or only one does; whichever is first, what was written before it is still read. */
#ifndef FLIP7_PROCESS_PROCESS_H
#define FLIP7_PROCESS_PROCESS_H

#include "referee/process/process_output.h"

/* The descriptors that a worker needs for each process, and besides. */
enum { PIPES_A_PROCESS = 3, SPARE_DESCRIPTORS = 20 };

/* `launch` and the strings of `log` must outlive the process. Returns 0, or why it cannot run (an errno). */
int process_start(Process *process, ProcessSet *set, const Launch *launch, LogTarget log);

/* Writes as much of the outbox as fits now; the loop writes the rest. */
void process_send(Process *process);

/* Whether the last `bytes` given to it are still unread. Where that cannot be told, they are taken to be. */
bool process_left_unread(const Process *process, size_t bytes);

void process_start_clock(Process *process, int64_t allowance);
Reading process_stop_clock(Process *process, int64_t free_time);

/* Waits up to `patience` for the exit status, and tells whether it came. */
bool process_await_exit(Process *process, int64_t patience);

/* For the loop: ends the input once it is all written, and logs whatever is still printed. */
void process_wind_down(Process *process);

/* Kills it if it is over a limit, and tells whether it is within them. */
bool process_enforce_limits(Process *process);

/* Looks whether it is busy between its turns. True if it is, and so is worth another look soon. */
bool process_look_at(Process *process);

/* Stops the restless processes that are waiting at `time`; see restraint.h. */
void process_hold_restless(const ProcessSet *set, int64_t time);

void process_kill(Process *process);

/* Appends how a process that has exited came to end, as in "exited with status 3". */
void process_describe_end(const Process *process, Text *out);

/* Kills it and all that it started, and frees all but the log's end, which stays for a report. */
void process_stop(Process *process);

/* Frees that too. */
void process_free(Process *process);

#endif
