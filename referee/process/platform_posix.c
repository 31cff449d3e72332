#include "referee/base/files.h"
#include "referee/base/numbers.h"
#include "referee/base/program.h"
#include "referee/process/platform.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

const Abilities PLATFORM = {0};

void platform_adopt_orphans(void) {}

void platform_die_with_parent(void) {}

Pids platform_children(pid_t parent) {
    (void)parent;
    return (Pids){0};
}

Pids platform_tree(pid_t root) {
    (void)root;
    return (Pids){0};
}

Threads platform_threads(pid_t root) {
    (void)root;
    return (Threads){0};
}

void platform_weigh_as_one(const Pids *threads) {
    (void)threads;
}

Usage platform_usage(pid_t root) {
    (void)root;
    return (Usage){0};
}

int64_t platform_exact_memory_kib(pid_t root) {
    (void)root;
    return 0;
}

int64_t platform_scratch_kib(pid_t sandbox) {
    (void)sandbox;
    return 0;
}

int64_t platform_own_time(void) {
    return 0;
}

int64_t platform_own_wait(void) {
    return 0;
}

int platform_processors(void) {
    return (int)most_of(1, sysconf(_SC_NPROCESSORS_ONLN));
}

void platform_pin(void) {}

int64_t platform_free_memory_kib(void) {
    return -1;
}

int64_t platform_free_tasks(void) {
    return INT64_MAX;
}

bool platform_limits_tasks_by_namespace(void) {
    return false;
}

int64_t platform_setting(const char *name) {
    (void)name;
    return -1;
}

char *platform_own_path(void) {
    SCOPED char *found = strchr(program_name(), '/') ? NULL : path_search(program_name(), NULL);
    return realpath(found ? found : program_name(), NULL);
}

void platform_reset_signal(int number) {
    signal(number, SIG_DFL);
}

void platform_widen_pipe(int descriptor, int bytes) {
    (void)descriptor, (void)bytes;
}

void platform_close_from(int first) {
    int64_t limit = least_of(sysconf(_SC_OPEN_MAX), 65536);
    for (int descriptor = first; descriptor < limit; descriptor++)
        close(descriptor);
}
