#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/process/linux_files.h"
#include "referee/process/linux_groups.h"

#include <fcntl.h>
#include <linux/kcmp.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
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

/* Processes, from /proc. */

enum { MOST_PROCESSES = 100000 };

/* What follows the name in a stat file: the state, then the parent. */
static const char *after_name(const char *stat) {
    const char *close = strrchr(stat, ')');
    return close && close[1] && close[2] ? close + 2 : "? 0";
}

static Pids threads_of(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    return linux_numbered_entries(path);
}

static void add_listed_children(Pids *children, pid_t parent) {
    Pids threads = threads_of(parent);
    SCOPED char *word = NULL;
    size_t size = 0;
    for (int index = 0; index < threads.count; index++) {
        char path[96];
        snprintf(path, sizeof path, "/proc/%d/task/%d/children", parent, threads.at[index]);
        FILE *list = fopen(path, "re");
        while (list && getdelim(&word, &size, ' ', list) > 1)
            APPEND(children->at, children->count, (pid_t)strtol(word, NULL, 10));
        if (list)
            fclose(list);
    }
    free(threads.at);
}

static void add_children(Pids *children, pid_t parent) {
    static int kernel_lists_them = -1;
    if (kernel_lists_them < 0)
        kernel_lists_them = access("/proc/thread-self/children", R_OK) == 0;
    if (kernel_lists_them) {
        add_listed_children(children, parent);
        return;
    }
    Pids all = linux_numbered_entries("/proc");
    char stat[SMALL_FILE];
    for (int index = 0; index < all.count; index++)
        if (strtol(after_name(linux_read(stat, "/proc/%d/stat", all.at[index])) + 1, NULL, 10) == parent)
            APPEND(children->at, children->count, all.at[index]);
    free(all.at);
}

Pids platform_tree(pid_t root) {
    Pids tree = {0};
    APPEND(tree.at, tree.count, root);
    for (int index = 0; index < tree.count && index < MOST_PROCESSES; index++)
        add_children(&tree, tree.at[index]);
    return tree;
}

Pids platform_children(pid_t parent) {
    Pids children = {0};
    add_children(&children, parent);
    return children;
}

/* A stat file has four times, each rounded down to a tick: user and system, of itself and of the reaped. */
static void add_process_time(Threads *threads, pid_t process) {
    enum { FIELDS_BEFORE = 10, TIMES = 4 };
    char stat[SMALL_FILE];
    int64_t tick = SECOND / sysconf(_SC_CLK_TCK);
    const char *next = after_name(linux_read(stat, "/proc/%d/stat", process)) + 1;
    for (int field = 0; field < FIELDS_BEFORE + TIMES; field++) {
        char *end = NULL;
        int64_t ticks = strtoll(next, &end, 10);
        next = end;
        if (field >= FIELDS_BEFORE) {
            threads->least_ran += ticks * tick;
            threads->most_ran += (ticks + 1) * tick;
        }
    }
}

Threads platform_threads(pid_t root) {
    Threads threads = {0};
    Pids tree = platform_tree(root);
    char file[SMALL_FILE];
    for (int process = 0; process < tree.count; process++) {
        Pids ids = threads_of(tree.at[process]);
        add_process_time(&threads, tree.at[process]);
        for (int index = 0; index < ids.count; index++) {
            ThreadTimes times = {.id = ids.at[index]};
            times.runnable =
                *after_name(linux_read(file, "/proc/%d/task/%d/stat", tree.at[process], times.id)) == 'R';
            char *rest = linux_read(file, "/proc/%d/task/%d/schedstat", tree.at[process], times.id);
            times.ran = strtoll(rest, &rest, 10);
            times.waited = strtoll(rest, &rest, 10);
            if (rest != file)
                APPEND(threads.at, threads.count, times);
        }
        free(ids.at);
    }
    free(tree.at);
    return threads;
}

void platform_weigh_as_one(const Pids *threads) {
    /* Each thread has a niceness of its own, and each step of it divides the thread's weight by 1.25. */
    int steps = threads->count > 1 ? (int)ceil(log(threads->count) / log(1.25)) : 0;
    for (int index = 0; steps > 0 && index < threads->count; index++) {
        id_t thread = (id_t)threads->at[index];
        setpriority(PRIO_PROCESS, thread,
                    (int)most_of(getpriority(PRIO_PROCESS, thread), getpriority(PRIO_PROCESS, 0) + steps));
    }
}

/* Pages of files are left out, since the kernel can drop them. */
static int64_t resident_kib(const char *status) {
    return linux_number_after(status, "\nRssAnon:") + linux_number_after(status, "\nRssShmem:");
}

Usage platform_usage(pid_t root) {
    Usage usage = {0};
    Pids tree = platform_tree(root);
    char status[SMALL_FILE];
    for (int index = 0; index < tree.count; index++) {
        linux_read(status, "/proc/%d/status", tree.at[index]);
        usage.memory_kib += resident_kib(status);
        usage.threads += (int)linux_number_after(status, "\nThreads:");
    }
    free(tree.at);
    return usage;
}

/* Its private pages, and an even share of those that it has in common with others. */
static int64_t proportional_kib(pid_t process) {
    char status[SMALL_FILE];
    char shares[SMALL_FILE];
    linux_read(status, "/proc/%d/status", process);
    /* Between vfork and exec, a child runs in its parent's memory. */
    if (syscall(SYS_kcmp, process, (pid_t)linux_number_after(status, "\nPPid:"), KCMP_VM, 0, 0) == 0)
        return 0;
    linux_read(shares, "/proc/%d/smaps_rollup", process);
    if (strstr(shares, "\nPss_Anon:"))
        return linux_number_after(shares, "\nPss_Anon:") + linux_number_after(shares, "\nPss_Shmem:");
    /* Linux before 5.3 does not tell files apart, and a process may forbid the look altogether. */
    return least_of(resident_kib(status), shares[0] ? linux_number_after(shares, "\nPss:") : INT64_MAX);
}

int64_t platform_exact_memory_kib(pid_t root) {
    int64_t kib = 0;
    Pids tree = platform_tree(root);
    for (int index = 0; index < tree.count; index++)
        kib += proportional_kib(tree.at[index]);
    free(tree.at);
    return kib;
}

static int64_t stored_kib(pid_t process, const char *folder) {
    char path[64];
    struct statvfs space;
    snprintf(path, sizeof path, "/proc/%d/root%s", process, folder);
    return statvfs(path, &space) == 0 ? (int64_t)((space.f_blocks - space.f_bfree) * space.f_frsize >> 10)
                                      : 0;
}

int64_t platform_scratch_kib(pid_t sandbox) {
    Pids tree = platform_tree(sandbox);
    /* The second process is the first inside. Until it has started a third, it may see the machine's /tmp. */
    int64_t kib =
        tree.count > 2 ? most_of(stored_kib(tree.at[1], "/tmp"), stored_kib(tree.at[1], "/dev/shm")) : 0;
    free(tree.at);
    return kib;
}
