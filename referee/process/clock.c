#include "referee/process/clock.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"

#define FIRST_TICK (3 * MILLISECOND)
#define TICK (10 * MILLISECOND)
#define TIMER_SLACK (3 * MILLISECOND)
#define LONG_STOP (100 * MILLISECOND)
#define LEAST_CREDIT_LIMIT (10 * SECOND)
enum { MOST_CREDIT_FACTOR = 10 };

struct ThreadHistory {
    ThreadTimes baseline, latest;
    int64_t idle_since; /* It has not run since some time after this. */
};

void clock_start(Clock *clock, pid_t pid, int processors, int64_t time, int64_t allowance) {
    *clock = (Clock){.pid = pid,
                     .processors = processors,
                     .started = time,
                     .allowance = allowance,
                     .due = time + least_of(FIRST_TICK, allowance / 4)};
}

static ThreadHistory *history_of(Clock *clock, pid_t id) {
    for (int index = 0; index < clock->thread_count; index++)
        if (clock->threads[index].latest.id == id)
            return &clock->threads[index];
    APPEND(clock->threads, clock->thread_count,
           ((ThreadHistory){.latest.id = id, .idle_since = clock->sampled_at}));
    return &clock->threads[clock->thread_count - 1];
}

static void sample(Clock *clock, int64_t time) {
    for (int index = 0; index < clock->thread_count; index++)
        clock->threads[index].latest.runnable = false;
    Threads threads = platform_threads(clock->pid);
    for (int index = 0; index < threads.count; index++) {
        ThreadHistory *history = history_of(clock, threads.at[index].id);
        if (history->latest.ran != threads.at[index].ran)
            history->idle_since = clock->sampled_at;
        history->latest = threads.at[index];
        if (!clock->has_baseline)
            history->baseline = history->latest;
    }
    free(threads.at);
    clock->ran = threads.least_ran;
    if (!clock->has_baseline)
        clock->ran_at_baseline = threads.most_ran;
    clock->sampled_at = time;
}

int64_t credit_for_waiting(const Stint *threads, int count, int64_t referee_waited, int64_t stretch,
                           int processors) {
    int64_t ran = 0;
    int64_t longest = 0;
    for (int index = 0; index < count; index++) {
        ran += threads[index].ran;
        longest = most_of(longest, threads[index].ran);
    }
    /* A wait counts only beyond the time for which the bot's other threads could have caused it. */
    int64_t credit = most_of(0, referee_waited - ran / processors);
    for (int index = 0; index < count; index++)
        credit += most_of(0, threads[index].waited - (ran - threads[index].ran) / processors);
    /* Threads wait side by side, and time spent running is always charged. */
    int64_t running = most_of(longest, ran / processors);
    return most_of(0, least_of(credit, stretch - running));
}

static int64_t credit(Clock *clock, int64_t time, bool has_answered) {
    sample(clock, time);
    SCOPED Stint *stints = allocate((size_t)clock->thread_count + 1, sizeof *stints);
    int64_t unseen = clock->ran - clock->ran_at_baseline;
    for (int index = 0; index < clock->thread_count; index++) {
        const ThreadHistory *history = &clock->threads[index];
        /* A wait that is still going on is not in the count yet, so it is taken at its longest. After the
         * answer it held nothing up, and is usually a wait for the referee, whom the answer woke. */
        int64_t ongoing = history->latest.runnable && !has_answered ? time - history->idle_since : 0;
        stints[index] = (Stint){history->latest.ran - history->baseline.ran,
                                history->latest.waited - history->baseline.waited + ongoing};
        unseen -= stints[index].ran;
    }
    /* Threads and children that came and went between samples held processors too. */
    stints[clock->thread_count] = (Stint){most_of(0, unseen), 0};
    int64_t referee_waited = clock->needs_referee ? clock->own_wait - clock->own_wait_at_baseline : 0;
    int64_t stretch = time - clock->baseline_at - (clock->excused - clock->excused_at_baseline);
    int64_t earned =
        credit_for_waiting(stints, clock->thread_count + 1, referee_waited, stretch, clock->processors);
    return least_of(earned, most_of(MOST_CREDIT_FACTOR * clock->allowance, LEAST_CREDIT_LIMIT));
}

static void excuse(Clock *clock, int64_t unseen) {
    clock->excused += unseen;
    clock->suspended += unseen > LONG_STOP ? unseen : 0;
}

static void take_baseline(Clock *clock, int64_t time) {
    /* Nothing is known of the time by which the baseline is late, so the bot has the benefit. */
    clock->sampled_at = time;
    sample(clock, time);
    excuse(clock, most_of(0, now() - clock->due));
    clock->has_baseline = true;
    clock->baseline_at = clock->sampled_at = now();
    clock->excused_at_baseline = clock->excused;
    clock->own_wait = clock->own_wait_at_baseline = platform_own_wait();
}

static void notice_stop(Clock *clock, int64_t time) {
    int64_t own_wait = platform_own_wait();
    int64_t unexplained = time - clock->due - (own_wait - clock->own_wait);
    clock->own_wait = own_wait;
    if (unexplained > TIMER_SLACK)
        excuse(clock, unexplained);
}

bool clock_tick(Clock *clock, int64_t time) {
    if (time < clock->due)
        return true;
    if (clock->has_baseline) {
        notice_stop(clock, time);
    } else {
        take_baseline(clock, time);
        time = clock->baseline_at;
    }
    int64_t left = clock->allowance - (time - clock->started - clock->excused);
    if (left <= 0)
        left += credit(clock, time, false);
    clock->due = time + least_of(TICK, most_of(left, MILLISECOND));
    return left > 0;
}

Reading clock_stop(Clock *clock, int64_t time, int64_t free_time) {
    /* An answer found after a missed tick may have been there since before it. */
    int64_t late = most_of(0, time - clock->due);
    int64_t charged = time - late - clock->started - clock->excused;
    if (charged > free_time && clock->has_baseline)
        charged -= credit(clock, time, true);
    free(clock->threads);
    clock->threads = NULL;
    clock->thread_count = 0;
    return (Reading){most_of(0, least_of(charged, clock->allowance)),
                     time - clock->started - clock->suspended - (late > LONG_STOP ? late : 0)};
}
