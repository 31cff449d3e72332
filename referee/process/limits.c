#include "referee/process/limits.h"

#include "referee/base/now.h"
#include "referee/base/numbers.h"

#define SETTLING_TIME (2 * MILLISECOND)
enum { MEASURING_SHARE = 50 };

static bool note(LimitWatch *watch, Breach breach, int64_t used, int64_t limit) {
    if (limit == 0 || used <= limit)
        return true;
    watch->breach = breach;
    watch->used = used;
    return false;
}

static int64_t whole_megabytes(int64_t kib) {
    return (kib + 1023) >> 10;
}

static bool memory_holds(LimitWatch *watch, int64_t limit_mb, pid_t pid, int64_t most_kib) {
    if (limit_mb == 0 || most_kib <= limit_mb << 10 || now() < watch->may_measure_at)
        return true;
    int64_t before = platform_own_time();
    int64_t kib = platform_exact_memory_kib(pid);
    if (kib > limit_mb << 10) {
        /* Processes are read one by one, so a page is counted too often if its sharers end meanwhile. */
        nanosleep(&(struct timespec){.tv_nsec = SETTLING_TIME}, NULL);
        kib = least_of(kib, platform_exact_memory_kib(pid));
    }
    watch->may_measure_at = now() + least_of(MEASURING_SHARE * (platform_own_time() - before), SECOND);
    return note(watch, OVER_MEMORY, whole_megabytes(kib), limit_mb);
}

bool limits_hold(LimitWatch *watch, const Launch *launch, pid_t pid) {
    if (watch->breach)
        return false;
    if (!launch->memory_mb && !launch->most_threads)
        return true;
    Usage usage = platform_usage(pid);
    int64_t scratch_mb = launch->scratch_mb ? whole_megabytes(platform_scratch_kib(pid)) : 0;
    return note(watch, OVER_THREADS, usage.threads, launch->most_threads) &&
           note(watch, OVER_SCRATCH, scratch_mb, launch->scratch_mb) &&
           memory_holds(watch, launch->memory_mb, pid, usage.memory_kib);
}

void limits_describe_breach(Text *out, const LimitWatch *watch, const Launch *launch) {
    if (watch->breach == OVER_MEMORY)
        text_printf(
            out,
            "was killed for holding %lld MB; unless it leaks, the likely cause is the memory limit of "
            "%lld MB (--memory-mb), which is too small for it",
            (long long)watch->used, (long long)launch->memory_mb);
    else if (watch->breach == OVER_THREADS)
        text_printf(out, "was killed for passing the limit on processes and threads, with %lld of them",
                    (long long)watch->used);
    else
        text_printf(out, "was killed for keeping %lld MB in /tmp or /dev/shm, which may hold %lld MB each",
                    (long long)watch->used, (long long)launch->scratch_mb);
}
