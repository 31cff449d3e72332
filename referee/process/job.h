/* A program run once to its end, such as a build, with nothing of it left afterwards. */
#ifndef FLIP7_PROCESS_JOB_H
#define FLIP7_PROCESS_JOB_H

#include "referee/process/child.h"

/* On success `output` has the end of what it printed. On failure it has the rest of a sentence about the
 * program, such as "exited with status 1", and then those lines. An interruption ends this process. */
bool job_run(const Launch *launch, int64_t limit_ms, Text *output);

#endif
