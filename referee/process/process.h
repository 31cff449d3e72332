/* One bot process: its pipes, clock and log. It knows lines, not cards.
 *
 * Calls block, running the worker's loop meanwhile, so one bot thinks at a time in a worker. The loop keeps
 * every process's input flowing and its standard error drained. End of output and the exit come in either
 * order, or only one does; whichever is first, what was written before it is still read. */
#ifndef FLIP7_PROCESS_PROCESS_H
#define FLIP7_PROCESS_PROCESS_H

#include "referee/process/child.h"
#include "referee/process/clock.h"
#include "referee/process/limits.h"
#include "referee/process/log.h"
#include "referee/process/restraint.h"

#include <ev.h>

typedef struct Process Process;

/* The running processes of one worker, and the event loop that they share. */
typedef struct {
    struct ev_loop *ev;
    int processors;
    int64_t waited_at; /* About when the loop last ran for an answer. */
    Process **at;
    int count;
    bool has_restless; /* Some process has been found busy between its turns. */
} ProcessSet;

struct Process {
    ProcessSet *set;
    const Launch *launch;
    Child child;
    bool is_running; /* From process_start to process_stop, even if it has exited. */
    bool has_exited, output_closed, input_closed;
    int status;         /* From waitpid, once it has exited. */
    bool is_job;        /* It speaks no protocol, so all its output goes to the log. */
    bool printed_debug; /* A line of its output did not start with '{'. */

    Text outbox; /* Append whole lines, then call process_send. */
    size_t sent, transcribed;
    bool is_widened;
    Text inbox;
    size_t heard; /* How much of the inbox has been dealt with. */
    int64_t heard_at;
    int64_t may_yield_at;

    LimitWatch limits;
    Restraint restraint;
    Log log;
    Clock clock;
    bool clock_runs, is_overdue;
    int last_reads; /* Made since it ended or ran out of time. */
    ev_io input_watcher, output_watcher, error_watcher;
    ev_timer tick_watcher;
    ev_child exit_watcher;
};

static inline bool process_has_ended(const Process *process) {
    return process->has_exited || process->output_closed;
}

static inline bool process_is_between_turns(const Process *process) {
    return !process->clock_runs && !process->has_exited && !process->input_closed;
}

/* The descriptors that a worker needs for each process, and besides. */
enum { PIPES_A_PROCESS = 3, SPARE_DESCRIPTORS = 20 };

/* `launch` and the strings of `log` must outlive the process. Returns 0, or why it cannot run (an errno). */
int process_start(Process *process, ProcessSet *set, const Launch *launch, LogTarget log);

/* Writes as much of the outbox as fits now; the loop writes the rest. */
void process_send(Process *process);

enum { LONGEST_LINE = 1 << 16 };

typedef enum { HEARD_LINE, HEARD_TIMEOUT, HEARD_END, HEARD_TOO_LONG } Heard;

/* The next line that starts with '{', if one has come; others go to the log. It is stripped of spaces, CR
 * and a byte-order mark, ends with a NUL, and lasts until the next call on this process or its loop. */
bool process_take_line(Process *process, char **line, size_t *length);

/* Waits for such a line while the clock runs. A line that has come is never a timeout. */
Heard process_await_line(Process *process, char **line, size_t *length);

/* Output that no line break has followed yet. */
const char *process_unfinished_line(const Process *process, size_t *length);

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
