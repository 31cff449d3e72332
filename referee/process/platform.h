/* All that only Linux offers. platform_posix.c stands in elsewhere, and knows or does less. */
#ifndef FLIP7_PROCESS_PLATFORM_H
#define FLIP7_PROCESS_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    bool sandboxes;
    bool measures_memory;
    bool counts_unread; /* The writing end of a pipe can tell how much is in it. */
} Abilities;

extern const Abilities PLATFORM;

typedef struct {
    pid_t *at;
    int count;
} Pids;

/* Times in nanoseconds since the thread began. */
typedef struct {
    pid_t id;
    bool runnable;
    int64_t ran;
    int64_t waited; /* For a processor. A wait counts only once it is over. */
} ThreadTimes;

typedef struct {
    ThreadTimes *at;
    int count;
    int64_t least_ran, most_ran; /* Bounds on the time that all have run, counting those that have ended. */
} Threads;

/* Of a process and all its descendants. */
typedef struct {
    int64_t memory_kib; /* At most: a page counts once for each process that shares it. */
    int threads;
} Usage;

/* Orphaned descendants become this process's children, so that none can slip away. Survives exec. */
void platform_adopt_orphans(void);
void platform_die_with_parent(void);

/* The caller frees `at`. */
Pids platform_children(pid_t parent);
Pids platform_tree(pid_t root); /* The root, and then its descendants, parents first. */
Threads platform_threads(pid_t root);

/* Lowers the priority of these threads until together they get as much time as one would. It is for good. */
void platform_weigh_as_one(const Pids *threads);

Usage platform_usage(pid_t root);

/* Counts each page once, and takes milliseconds. */
int64_t platform_exact_memory_kib(pid_t root);

/* How much is stored in the fuller of a sandbox's /tmp and /dev/shm. */
int64_t platform_scratch_kib(pid_t sandbox);

/* How long this process has run, and has waited for a processor, in all. */
int64_t platform_own_time(void);
int64_t platform_own_wait(void);

/* How many processors this process may use. */
int platform_processors(void);

/* Keeps this process and its children on the processor that the fewest workers, of any run, have taken. */
void platform_pin(void);

/* -1 if unknown. */
int64_t platform_free_memory_kib(void);

/* How many more processes and threads the control groups allow; INT64_MAX if they set no limit. */
int64_t platform_free_tasks(void);

/* Whether RLIMIT_NPROC counts a sandbox's processes alone, rather than all of the user's. */
bool platform_limits_tasks_by_namespace(void);

/* A number from /proc/sys, such as "user/max_user_namespaces"; -1 if there is none. */
int64_t platform_setting(const char *name);

/* This program's file, which the caller frees; or NULL. */
char *platform_own_path(void);

/* Gives a signal its default action, even one that the C library keeps for itself. */
void platform_reset_signal(int number);

void platform_widen_pipe(int descriptor, int bytes);

/* Closes every descriptor from `first` up. */
void platform_close_from(int first);

#endif
