/* The limits that containers, Slurm and systemd set through control groups.
 *
 * A limit holds for all the groups below the one that it is set on, so each is read all the way up from this
 * process's group. Version 2 has one tree of groups and version 1 a tree for each resource. A machine may
 * have both, so every tree is searched for the files of either version. */
#ifndef FLIP7_PROCESS_LINUX_GROUPS_H
#define FLIP7_PROCESS_LINUX_GROUPS_H

#include <stdint.h>

/* What the tightest group leaves; INT64_MAX where none sets a limit. */
typedef struct {
    int64_t processors, free_memory_kib, free_tasks;
} GroupLimits;

/* `root` goes before every path, and is "" but for tests. */
GroupLimits linux_group_limits(const char *root);

#endif
