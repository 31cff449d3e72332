/* Starting a program, and ending what is left of it. */
#ifndef FLIP7_PROCESS_CHILD_H
#define FLIP7_PROCESS_CHILD_H

#include "referee/base/words.h"
#include "referee/process/platform.h"

/* How many processes and threads a bot with limits can count on. */
enum { PROMISED_THREADS = 256 };

enum { EXTRA_INPUT = 3 };

/* Owns all that it points to. */
typedef struct {
    Words argv, env;
    char *dir;
    char *mirror; /* Taken off the front of the paths that it prints, so that they are the real ones; or NULL.
                   */
    Text extra_input;   /* A few bytes that it can read from EXTRA_INPUT, if any. */
    int64_t memory_mb;  /* 0 for no limit. */
    int64_t file_mb;    /* The largest file that it may write; 0 for no limit. */
    int most_threads;   /* 0 for no limit. */
    int64_t scratch_mb; /* A limit on its /tmp that the sandbox cannot set itself, or 0. */
    bool is_wrapped;    /* argv[0] is the sandbox, which turns a signal into an exit status. */
} Launch;

void launch_free(Launch *launch);

/* Fills launch->env, once launch->memory_mb is set. Later sources win: flip7's defaults, then this process's
 * variables if the launch `inherits` them, then the bot's `own` (NAME=VALUE). docs/sandbox.md lists the
 * defaults. */
void launch_set_environment(Launch *launch, const Words *own, bool inherits);

/* Our ends of its standard streams are non-blocking. */
typedef struct {
    pid_t pid;
    int input, output, errors;
    int input_gauge; /* Its own end of its input, where ours cannot tell what is unread; or -1. */
} Child;

/* Starts it in a process group of its own. Returns 0, or the errno of a failure to run the program; a
 * host that is out of processes or descriptors ends this process instead. */
int child_start(Child *child, const Launch *launch);

/* How many bytes of its input it has not read; -1 if that cannot be told. */
int child_unread(const Child *child);

void child_close_gauge(Child *child);

/* Waits up to `patience` for a child to end; false if it has not. */
bool child_reap(pid_t pid, int64_t patience, int *status);

/* Kills and reaps every child but those spared, and then the orphans that this brings. Only children are
 * signalled, since their ids cannot pass to a stranger before they are reaped. */
void child_sweep(const Pids *spared);

/* Appends "exited with status 3" or "was killed by SIGSEGV". */
void child_describe_end(Text *out, int status, bool is_wrapped);

/* A pipe whose ends are closed on exec. A host that has none to give ends this process. */
void pipe_open(int ends[2]);

#endif
