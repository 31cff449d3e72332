/* Keeping a bot from burning the processor between its turns.
 *
 * The worker looks at one waiting bot at a time. Each thread that wants a processor then is a strike, and
 * enough strikes make a suspect: one look for a crowd of threads, some seconds for one. The worker then
 * waits, asking it nothing, until each of those threads has either gone to sleep or shown that it burns.
 *
 * A bot with such threads is restless, and two things are done about it. Those threads lose priority, until
 * together they weigh as much as one. And it is stopped (SIGSTOP) while it waits, until it is next sent
 * anything. Going on wakes all its threads at once, so the worker waits for the one that answers to get back
 * to sleep before it starts the clock. That takes time, so a bot is stopped only in pauses that are longer
 * still. A bot that waits quietly is never touched. */
#ifndef FLIP7_PROCESS_RESTRAINT_H
#define FLIP7_PROCESS_RESTRAINT_H

#include "referee/process/platform.h"

/* Zero for a new process. */
typedef struct {
    int strikes;
    int burning; /* How many of its threads. It is restless if any do. */
    bool is_held;
    int64_t release_time; /* How long it lately took to go on. */
} Restraint;

/* Looks at a process that is between its turns. True if it is busy, and so is worth another look soon. */
bool restraint_look(Restraint *restraint, pid_t pid);

/* Stops the process and its descendants, if it is restless and has had no question for long enough. */
void restraint_hold(Restraint *restraint, pid_t pid, int64_t pause);

/* Lets a process that is held go on. */
void restraint_release(Restraint *restraint, pid_t pid);

#endif
