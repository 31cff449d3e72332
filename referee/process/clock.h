/* The clock for one answer. It charges the time that passed, less two things:
 *
 * - Time the referee was stopped. The clock ticks every few milliseconds; a tick that comes late, for
 *   longer than the referee waited for a processor, shows a stop.
 * - Time the bot waited for a processor that others held, up to ten seconds or ten times the allowance,
 *   whichever is more. The first tick takes a baseline of the bot's threads, so quick answers cost nothing,
 *   and they are read again only when the time would otherwise be up. */
#ifndef FLIP7_PROCESS_CLOCK_H
#define FLIP7_PROCESS_CLOCK_H

#include "referee/process/platform.h"

#define UNLIMITED (INT64_MAX / 16)

typedef struct ThreadHistory ThreadHistory;

typedef struct {
    pid_t pid;
    int processors;
    int64_t started, allowance;
    int64_t due;        /* When to tick next. */
    bool needs_referee; /* The bot may have been blocked on a pipe, so the referee's waits count too. */
    bool has_baseline;
    int64_t excused;   /* Time that the referee did not see pass. */
    int64_t suspended; /* The part of that in long stops. */
    int64_t baseline_at, sampled_at;
    int64_t excused_at_baseline;
    int64_t own_wait_at_baseline, own_wait;
    int64_t ran_at_baseline, ran; /* By all its threads, also those never seen: at most, and at least. */
    ThreadHistory *threads;
    int thread_count;
} Clock;

typedef struct {
    int64_t charged; /* At most the allowance. */
    int64_t elapsed; /* Less long stops: how long the bot thought, as a person would time it. */
} Reading;

void clock_start(Clock *clock, pid_t pid, int processors, int64_t time, int64_t allowance);

/* Call at `due`. False once the allowance is used up. */
bool clock_tick(Clock *clock, int64_t time);

/* For an answer seen at `time`. A charge within `free_time` draws on no bank, so it is not refined. */
Reading clock_stop(Clock *clock, int64_t time, int64_t free_time);

/* What one thread did in a stretch of time. */
typedef struct {
    int64_t ran, waited;
} Stint;

/* How much of a stretch of time a bot spent waiting for processors that others held. `referee_waited` is how
 * long the referee itself waited while the bot depended on it. */
int64_t credit_for_waiting(const Stint *threads, int count, int64_t referee_waited, int64_t stretch,
                           int processors);

#endif
