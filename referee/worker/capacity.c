#include "referee/worker/capacity.h"

#include "referee/base/notice.h"
#include "referee/base/numbers.h"
#include "referee/base/text.h"
#include "referee/process/process.h"

#include <sys/resource.h>
#include <unistd.h>

enum { DESCRIPTORS_A_WORKER = 2 };
enum { PROCESSES_A_WORKER = 2, SPARE_PROCESSES = 8 };

/* Bots inherit the limit, so it goes no higher than is wanted. */
static int64_t raise_limit(int resource, int64_t wanted) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur >= (rlim_t)wanted)
        return wanted;
    rlim_t before = limit.rlim_cur;
    limit.rlim_cur = limit.rlim_max < (rlim_t)wanted ? limit.rlim_max : (rlim_t)wanted;
    return (int64_t)(setrlimit(resource, &limit) == 0 ? limit.rlim_cur : before);
}

static int use_fewer(int workers, int64_t fitting, const char *scarce) {
    if (fitting >= workers)
        return workers;
    notice("using %d worker%s instead of %d, since %s would not hold more", (int)fitting, plural(fitting),
           workers, scarce);
    return (int)fitting;
}

bool capacity_fit_limits(int *workers, int bots, Problem *problem) {
    int64_t in_worker = (int64_t)PIPES_A_PROCESS * bots + SPARE_DESCRIPTORS;
    int64_t in_referee = (int64_t)DESCRIPTORS_A_WORKER * *workers + SPARE_DESCRIPTORS;
    int64_t gauges = PLATFORM.counts_unread ? 0 : bots;
    int64_t descriptors = raise_limit(RLIMIT_NOFILE, most_of(in_worker + gauges, in_referee));
    if (descriptors < in_worker)
        return HOST_FAILED(problem,
                           "%d bots need %lld open files, but the hard limit is %lld; raise it with "
                           "`ulimit -n %lld`, or play fewer bots in one run",
                           bots, (long long)in_worker, (long long)descriptors, (long long)in_worker);
    *workers = use_fewer(*workers, (descriptors - SPARE_DESCRIPTORS) / DESCRIPTORS_A_WORKER,
                         "the limit on open files (ulimit -n)");

    int64_t each = bots + PROCESSES_A_WORKER;
    int64_t processes = raise_limit(RLIMIT_NPROC, *workers * each + SPARE_PROCESSES);
    if (processes < each + SPARE_PROCESSES)
        return HOST_FAILED(
            problem, "%d bots need %lld processes, but the hard limit is %lld; raise it with `ulimit -u`",
            bots, (long long)each + SPARE_PROCESSES, (long long)processes);
    *workers =
        use_fewer(*workers, (processes - SPARE_PROCESSES) / each, "the limit on processes (ulimit -u)");

    int64_t tasks = platform_free_tasks();
    if (tasks < each)
        return HOST_FAILED(problem,
                           "%d bots need %lld processes, but this job's control group allows only %lld more; "
                           "raise its pids.max, or play fewer bots in one run",
                           bots, (long long)each, (long long)tasks);
    *workers = use_fewer(*workers, tasks / each, "the control group's limit on processes (pids.max)");
    return true;
}

int capacity_fit_memory(int workers, int64_t worker_kib, int64_t free_kib) {
    if (free_kib < 0 || worker_kib <= 0)
        return workers;
    /* Bots grow once they play, so a quarter is left free. */
    return use_fewer(workers, most_of(1, free_kib * 3 / 4 / worker_kib), "the free memory");
}
