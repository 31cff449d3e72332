#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/text.h"
#include "referee/process/platform.h"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

enum { PATH_SIZE = 4200, SMALL_FILE = 4096, MOST_PROCESSES = 100000 };

/* Gives an empty string where the file is gone, as the files of a process do without notice. */
static char *read_small(char contents[SMALL_FILE], const char *format, ...) PRINTF_LIKE(2);
static char *read_small(char contents[SMALL_FILE], const char *format, ...) {
    char path[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t count = descriptor < 0 ? 0 : read(descriptor, contents, SMALL_FILE - 1);
    contents[count > 0 ? count : 0] = '\0';
    if (descriptor >= 0)
        close(descriptor);
    return contents;
}

static int64_t number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : 0;
}

/* What follows the name in a stat file: the state, then the parent. */
static const char *after_name(const char *stat) {
    const char *close = strrchr(stat, ')');
    return close && close[1] && close[2] ? close + 2 : "? 0";
}

static Pids numbered_entries(const char *folder) {
    Pids found = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (entry->d_name[0] >= '0' && entry->d_name[0] <= '9')
            APPEND(found.at, found.count, (pid_t)strtol(entry->d_name, NULL, 10));
    if (listing)
        closedir(listing);
    return found;
}

static Pids threads_of(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    return numbered_entries(path);
}

static void add_listed_children(Pids *children, pid_t parent) {
    Pids threads = threads_of(parent);
    char *word = NULL;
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
    free(word);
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
    Pids all = numbered_entries("/proc");
    char stat[SMALL_FILE];
    for (int index = 0; index < all.count; index++)
        if (strtol(after_name(read_small(stat, "/proc/%d/stat", all.at[index])) + 1, NULL, 10) == parent)
            APPEND(children->at, children->count, all.at[index]);
    free(all.at);
}

static Pids tree_of(pid_t root) {
    Pids tree = {0};
    APPEND(tree.at, tree.count, root);
    for (int index = 0; index < tree.count && index < MOST_PROCESSES; index++)
        add_children(&tree, tree.at[index]);
    return tree;
}

void platform_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void platform_die_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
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
    const char *next = after_name(read_small(stat, "/proc/%d/stat", process)) + 1;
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
    Pids tree = tree_of(root);
    char file[SMALL_FILE];
    for (int process = 0; process < tree.count; process++) {
        Pids ids = threads_of(tree.at[process]);
        add_process_time(&threads, tree.at[process]);
        for (int index = 0; index < ids.count; index++) {
            ThreadTimes times = {.id = ids.at[index]};
            times.runnable =
                *after_name(read_small(file, "/proc/%d/task/%d/stat", tree.at[process], times.id)) == 'R';
            char *rest = read_small(file, "/proc/%d/task/%d/schedstat", tree.at[process], times.id);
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

Usage platform_usage(pid_t root) {
    Usage usage = {0};
    Pids tree = tree_of(root);
    char status[SMALL_FILE];
    for (int index = 0; index < tree.count; index++) {
        read_small(status, "/proc/%d/status", tree.at[index]);
        usage.memory_kib += number_after(status, "\nRssAnon:") + number_after(status, "\nRssShmem:");
        usage.threads += (int)number_after(status, "\nThreads:");
    }
    free(tree.at);
    return usage;
}

int64_t platform_own_wait(void) {
    char file[SMALL_FILE];
    return number_after(read_small(file, "/proc/self/schedstat"), " ");
}

/* Reads a file of this process's control group, through which containers and schedulers set limits. */
static char *read_control_group(char contents[SMALL_FILE], const char *name) {
    char groups[SMALL_FILE];
    const char *unified = strstr(read_small(groups, "/proc/self/cgroup"), "0::");
    unified = unified ? unified + strlen("0::") : "";
    return read_small(contents, "/sys/fs/cgroup%.*s/%s", (int)strcspn(unified, "\n"), unified, name);
}

int platform_processors(void) {
    cpu_set_t allowed;
    int64_t count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                        : sysconf(_SC_NPROCESSORS_ONLN);
    char file[SMALL_FILE];
    int64_t quota = strtoll(read_control_group(file, "cpu.max"), NULL, 10);
    int64_t period = number_after(file, " ");
    return (int)most_of(1, quota > 0 && period > 0 ? least_of(count, (quota + period - 1) / period) : count);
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
    int64_t available = number_after(read_small(file, "/proc/meminfo"), "MemAvailable:");
    int64_t limit = strtoll(read_control_group(file, "memory.max"), NULL, 10);
    if (limit > 0)
        available = least_of(available,
                             (limit - number_after(read_control_group(file, "memory.stat"), "anon ")) / 1024);
    return available > 0 ? available : -1;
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
    Pids open = numbered_entries("/proc/self/fd");
    for (int index = 0; index < open.count; index++)
        if (open.at[index] >= first)
            close(open.at[index]);
    free(open.at);
}

bool platform_can_sandbox(void) {
    return true;
}
