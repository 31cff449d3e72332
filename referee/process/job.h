/* A program run once to its end, such as a build, with nothing of it left afterwards. */
#ifndef FLIP7_PROCESS_JOB_H
#define FLIP7_PROCESS_JOB_H

#include "referee/process/child.h"

typedef enum { JOB_SUCCEEDED, JOB_FAILED, JOB_OUT_OF_BOUNDS } JobEnd;

/* False, with the rest of such a sentence in `breach`, if the job is out of bounds. `printed` is in bytes. */
typedef bool JobBounds(void *context, int64_t printed, Text *breach);

/* On success `output` has the end of what it printed. On failure it has the rest of a sentence about the
 * program, such as "exited with status 1", and then those lines. An interruption ends this process.
 * `bounds`, which may be NULL, is asked many times a second and at the end, in another process. */
JobEnd job_run(const Launch *launch, int64_t limit_ms, JobBounds *bounds, void *context, Text *output);

#endif
