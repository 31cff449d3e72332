/* Holding a bot to its memory and its number of threads.
 *
 * The kernel's limits cannot do that. They hold for each process alone, miss shared memory, count a thread's
 * unused stack, and let root fork freely. So where the platform can tell what a bot really uses, that is
 * measured, and the kernel's limit is only a backstop for the time between two measurements. */
#ifndef FLIP7_PROCESS_LIMITS_H
#define FLIP7_PROCESS_LIMITS_H

#include "referee/process/child.h"

typedef enum { WITHIN_LIMITS, OVER_MEMORY, OVER_THREADS, OVER_SCRATCH } Breach;

/* Zero for a new process. */
typedef struct {
    Breach breach;
    int64_t used;           /* How much it had of what it is over: megabytes, or threads. */
    int64_t may_measure_at; /* Sharing is slow to measure, so that is done only now and then. */
} LimitWatch;

/* Whether the process and its descendants are within the launch's limits. A breach stays in `watch`. */
bool limits_hold(LimitWatch *watch, const Launch *launch, pid_t pid);

/* Appends the rest of a sentence about the program, such as "was killed for holding 1,100 MB". */
void limits_describe_breach(Text *out, const LimitWatch *watch, const Launch *launch);

#endif
