/* How long one bot's answers took, as a histogram that all workers add to in shared memory. */
#ifndef FLIP7_WORKER_THINK_TIMES_H
#define FLIP7_WORKER_THINK_TIMES_H

#include <stdatomic.h>
#include <stdint.h>

/* Each doubling of the time has 32 buckets, so one is at most 3.2% wide. */
enum { THINK_STEP_BITS = 5, THINK_BUCKETS = 64 << THINK_STEP_BITS };

/* In nanoseconds. Zero is empty. */
typedef struct {
    atomic_llong longest;
    atomic_llong answers[THINK_BUCKETS];
} ThinkTimes;

/* Notes that many answers, which each took `time`. */
static inline void think_times_add(ThinkTimes *times, int64_t time, int answers) {
    int shift = 63 - __builtin_clzll((uint64_t)time | 1U << THINK_STEP_BITS) - THINK_STEP_BITS;
    atomic_fetch_add_explicit(&times->answers[(shift << THINK_STEP_BITS) + (time >> shift)], answers,
                              memory_order_relaxed);
    long long longest = atomic_load_explicit(&times->longest, memory_order_relaxed);
    while (time > longest && !atomic_compare_exchange_weak(&times->longest, &longest, time))
        continue;
}

/* A time that at least 99 in 100 answers kept to: the top of its bucket, or the longest. -1 with no answer.
 */
static inline int64_t think_times_p99(const ThinkTimes *times) {
    int64_t all = 0;
    for (int bucket = 0; bucket < THINK_BUCKETS; bucket++)
        all += times->answers[bucket];
    int bucket = -1;
    for (int64_t within = 0; 100 * within < 99 * all;)
        within += times->answers[++bucket];
    if (bucket < 0)
        return -1;
    int shift = bucket >> THINK_STEP_BITS ? (bucket >> THINK_STEP_BITS) - 1 : 0;
    int64_t top = (((int64_t)bucket - (shift << THINK_STEP_BITS) + 1) << shift) - 1;
    return top < times->longest ? top : times->longest;
}

#endif
