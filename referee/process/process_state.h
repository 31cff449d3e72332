/* What process.c and process_output.c both work on. process.h tells how it fits together. */
#ifndef FLIP7_PROCESS_PROCESS_STATE_H
#define FLIP7_PROCESS_PROCESS_STATE_H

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

#endif
