/* Telling a bot's author how its process failed. Each appends to `out`. In a league the author cannot give
 * flags, and must learn nothing of the machine. */
#ifndef FLIP7_PROCESS_FAILURE_H
#define FLIP7_PROCESS_FAILURE_H

#include "referee/process/process.h"

/* For a process that is still running. `was_ready` is whether it had answered the greeting. */
void failure_tell_timeout(Text *out, const Process *process, bool was_ready, int64_t limit_ms,
                          bool is_in_league);
void failure_tell_long_line(Text *out, const Process *process);

/* For one that has been stopped, so that its log is whole. `has_exited` is whether it ended before that. */
void failure_tell_crash(Text *out, const Process *process, bool was_ready, bool has_exited,
                        bool is_in_league);
void failure_tell_last_line(Text *out, const Process *process);

/* Whether what these told is that the bot never got as far as its greeting. */
bool failure_is_at_start(const char *told);

/* The length of what these told, less what they quoted from the log. */
int failure_length_unquoted(const char *told);

#endif
