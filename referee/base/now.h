#ifndef FLIP7_BASE_NOW_H
#define FLIP7_BASE_NOW_H

#include <stdint.h>
#include <time.h>

/* Times are nanoseconds unless their name says otherwise. */
#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

/* Monotonic. */
static inline int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static inline double in_seconds(int64_t time) {
    return (double)time / (double)SECOND;
}

#endif
