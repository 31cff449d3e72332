#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/process/linux_files.h"
#include "referee/process/linux_groups.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <unistd.h>

const Abilities PLATFORM = {.sandboxes = true, .measures_memory = true, .counts_unread = true};

void platform_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void platform_die_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

int64_t platform_own_wait(void) {
    char file[SMALL_FILE];
    return linux_number_after(linux_read(file, "/proc/self/schedstat"), " ");
}

int64_t platform_own_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

int platform_processors(void) {
    cpu_set_t allowed;
    int64_t count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                        : sysconf(_SC_NPROCESSORS_ONLN);
    return (int)most_of(1, least_of(count, linux_group_limits("").processors));
}

/* An abstract socket's name is a lock that needs no file, and ends with the process. Nothing listens. */
static bool claim(int lock, int processor, int layer) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "flip7-processor-%d-%d", processor, layer);
    return bind(lock, (struct sockaddr *)&name, sizeof name) == 0;
}

void platform_pin(void) {
    enum { MOST_LAYERS = 64 };
    cpu_set_t allowed;
    int lock = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (lock < 0)
        return;
    /* The scheduler has just put this process on a quiet processor, so that one is tried first. */
    int first = (int)most_of(0, sched_getcpu());
    bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    for (int attempt = 0; known && attempt < MOST_LAYERS * CPU_SETSIZE; attempt++) {
        int processor = (first + attempt) % CPU_SETSIZE;
        if (CPU_ISSET(processor, &allowed) && claim(lock, processor, attempt / CPU_SETSIZE)) {
            CPU_ZERO(&allowed);
            CPU_SET(processor, &allowed);
            sched_setaffinity(0, sizeof allowed, &allowed);
            return;
        }
    }
    close(lock);
}

int64_t platform_free_memory_kib(void) {
    char file[SMALL_FILE];
    int64_t available = linux_number_after(linux_read(file, "/proc/meminfo"), "MemAvailable:");
    available = least_of(available > 0 ? available : INT64_MAX, linux_group_limits("").free_memory_kib);
    return available < INT64_MAX ? available : -1;
}

int64_t platform_free_tasks(void) {
    return linux_group_limits("").free_tasks;
}

bool platform_limits_tasks_by_namespace(void) {
    struct utsname system;
    if (uname(&system) != 0)
        return false;
    long major = strtol(system.release, NULL, 10);
    return major > 5 || (major == 5 && linux_number_after(system.release, ".") >= 14);
}

int64_t platform_setting(const char *name) {
    char file[SMALL_FILE];
    return *linux_read(file, "/proc/sys/%s", name) ? strtoll(file, NULL, 10) : -1;
}

char *platform_own_path(void) {
    return realpath("/proc/self/exe", NULL);
}

/* Under GNU make, two of glibc's own signals arrive ignored, and it refuses to touch them. */
void platform_reset_signal(int number) {
    static const uint64_t default_action[8];
    if (signal(number, SIG_DFL) == SIG_ERR)
        syscall(SYS_rt_sigaction, number, default_action, NULL, NSIG / 8);
}

void platform_widen_pipe(int descriptor, int bytes) {
    fcntl(descriptor, F_SETPIPE_SZ, bytes);
}

void platform_close_from(int first) {
    Pids open = linux_numbered_entries("/proc/self/fd");
    for (int index = 0; index < open.count; index++)
        if (open.at[index] >= first)
            close(open.at[index]);
    free(open.at);
}
