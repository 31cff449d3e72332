/* The part of platform.h that tells of processes, from /proc. */
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/process/linux_files.h"

#include <linux/kcmp.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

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
