#include "referee/process/linux_groups.h"

#include "referee/base/files.h"
#include "referee/base/numbers.h"
#include "referee/process/linux_files.h"

#include <stdlib.h>

enum { LONGEST_LIST = 16 << 20 };

/* 0 for "max", -1 or no file, which all mean that there is no limit. */
static int64_t read_number(const char *group, const char *name) {
    char file[SMALL_FILE];
    return most_of(0, strtoll(linux_read(file, "%s/%s", group, name), NULL, 10));
}

static void obey_quota(GroupLimits *limits, int64_t quota, int64_t period) {
    if (quota > 0 && period > 0)
        limits->processors = least_of(limits->processors, (quota - 1) / period + 1);
}

static void obey_memory(GroupLimits *limits, const char *group, const char *name) {
    int64_t limit = read_number(group, name);
    if (limit == 0)
        return;
    /* Cached files count as used too, but give way. The line break lets the first label match. */
    char stat[SMALL_FILE + 1] = "\n";
    linux_read(stat + 1, "%s/memory.stat", group);
    int64_t used =
        most_of(linux_number_after(stat, "\nanon ") + linux_number_after(stat, "\nshmem "),
                linux_number_after(stat, "\ntotal_rss ") + linux_number_after(stat, "\ntotal_shmem "));
    limits->free_memory_kib = least_of(limits->free_memory_kib, most_of(0, limit - used) / 1024);
}

static void obey_group(GroupLimits *limits, const char *group) {
    char file[SMALL_FILE];
    obey_quota(limits, read_number(group, "cpu.max"),
               linux_number_after(linux_read(file, "%s/cpu.max", group), " "));
    obey_quota(limits, read_number(group, "cpu.cfs_quota_us"), read_number(group, "cpu.cfs_period_us"));
    obey_memory(limits, group, "memory.max");
    obey_memory(limits, group, "memory.high");
    obey_memory(limits, group, "memory.limit_in_bytes");
    int64_t tasks = read_number(group, "pids.max");
    if (tasks > 0)
        limits->free_tasks =
            least_of(limits->free_tasks, most_of(0, tasks - read_number(group, "pids.current")));
}

static void obey_branch(GroupLimits *limits, const char *root, const char *tree, const char *branch) {
    SCOPED char *group = format_string("%s%s%s", root, tree, branch);
    for (char *slash = group; slash;) {
        obey_group(limits, group);
        if ((slash = strrchr(group + strlen(root) + strlen(tree), '/')))
            *slash = '\0';
    }
}

static Words read_lines(const char *root, const char *name) {
    SCOPED char *path = format_string("%s/proc/self/%s", root, name);
    SCOPED_TEXT text = {0};
    Words lines = {0};
    Problem ignored;
    file_read(&text, path, LONGEST_LIST, &ignored);
    words_add_parts(&lines, text_string(&text), "\n");
    return lines;
}

/* A mount reads "ID PARENT DEVICE TOP TREE ... - TYPE SOURCE OPTIONS", and shows the groups below TOP. */
static void obey_mount(GroupLimits *limits, const char *root, const char *mount, const char *resources,
                       const char *branch) {
    enum { TOP = 3, TREE };
    const char *type = strstr(mount, resources[0] ? " - cgroup " : " - cgroup2 ");
    if (!type || !strstr(type, resources))
        return;
    SCOPED_WORDS fields = {0};
    words_add_parts(&fields, mount, " ");
    if (fields.count > TREE && path_is_within(branch, fields.at[TOP]))
        obey_branch(limits, root, fields.at[TREE], branch + (fields.at[TOP][1] ? strlen(fields.at[TOP]) : 0));
}

GroupLimits linux_group_limits(const char *root) {
    GroupLimits limits = {INT64_MAX, INT64_MAX, INT64_MAX};
    SCOPED_WORDS memberships = read_lines(root, "cgroup");
    SCOPED_WORDS mounts = read_lines(root, "mountinfo");
    for (int index = 0; index < memberships.count; index++) {
        /* "ID:RESOURCES:BRANCH", with no resources named in version 2. */
        char *resources = strchr(memberships.at[index], ':');
        char *branch = resources ? strchr(++resources, ':') : NULL;
        if (!branch)
            continue;
        *branch++ = '\0';
        for (int mount = 0; mount < mounts.count; mount++)
            obey_mount(&limits, root, mounts.at[mount], resources, branch);
        /* Some containers list no mounts, or not truly, so the customary place is searched as well. */
        SCOPED char *customary = format_string("/sys/fs/cgroup/%s", resources);
        obey_branch(&limits, root, customary, branch);
    }
    return limits;
}
