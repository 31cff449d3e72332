/* Control groups' limits, from made-up trees that follow the kernel's manual. */
#include "referee/base/files.h"
#include "referee/process/linux_groups.h"
#include "tests/unit/suite.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#define GIB_IN_KIB (INT64_C(1) << 20)
static char root[] = "/tmp/flip7-groups-XXXXXX";

static void make_root(void) {
    ck_assert(mkdtemp(root));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_root(void) {
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *name, const char *contents) {
    char *path = path_join(root, name);
    char *folder = path_parent(path);
    Problem problem;
    FILE *file = folder_make(folder, &problem) ? fopen(path, "w") : NULL;
    ck_assert(file && fputs(contents, file) >= 0 && fclose(file) == 0);
    free(folder);
    free(path);
}

START_TEST(a_slurm_jobs_limits_are_found_on_a_parent_of_its_task) {
    put("proc/self/cgroup", "0::/slurm/job_7/step_batch/task_0\n");
    put("sys/fs/cgroup/slurm/job_7/step_batch/task_0/memory.max", "max\n");
    put("sys/fs/cgroup/slurm/job_7/step_batch/task_0/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/slurm/job_7/step_batch/cpu.max", "800000 100000\n");
    put("sys/fs/cgroup/slurm/job_7/cpu.max", "250000 100000\n");
    put("sys/fs/cgroup/slurm/job_7/memory.max", "4294967296\n");
    put("sys/fs/cgroup/slurm/job_7/memory.stat",
        "anon 1073741824\nfile 3000000000\ninactive_anon 5\nshmem 1073741824\n");
    put("sys/fs/cgroup/slurm/job_8/memory.max", "1\n");
    put("sys/fs/cgroup/slurm/pids.max", "100\n");
    put("sys/fs/cgroup/slurm/pids.current", "30\n");
    GroupLimits limits = linux_group_limits(root);
    ck_assert_int_eq(limits.processors, 3);
    ck_assert_int_eq(limits.free_memory_kib, 2 * GIB_IN_KIB);
    ck_assert_int_eq(limits.free_tasks, 70);
}
END_TEST

START_TEST(version_1_is_read_wherever_it_is_mounted) {
    put("proc/self/cgroup", "5:memory:/docker/ab/job/task\n3:cpu,cpuacct:/job\n0::/\n");
    put("proc/self/mountinfo", "40 36 0:36 /docker/ab /groups/mem rw shared:9 - cgroup cgroup rw,memory\n"
                               "41 36 0:37 / /groups/cpu rw - cgroup cgroup rw,cpu,cpuacct\n");
    put("groups/mem/job/task/memory.limit_in_bytes", "9223372036854771712\n");
    put("groups/mem/job/memory.limit_in_bytes", "2147483648\n");
    put("groups/mem/job/memory.stat", "cache 9\nrss 0\ntotal_rss 1073741824\ntotal_rss_huge 4096\n");
    put("groups/cpu/cpu.cfs_quota_us", "-1\n");
    put("groups/cpu/job/cpu.cfs_quota_us", "50000\n");
    put("groups/cpu/job/cpu.cfs_period_us", "100000\n");
    GroupLimits limits = linux_group_limits(root);
    ck_assert_int_eq(limits.processors, 1);
    ck_assert_int_eq(limits.free_memory_kib, GIB_IN_KIB);
    ck_assert_int_eq(limits.free_tasks, INT64_MAX);
}
END_TEST

START_TEST(a_full_group_has_no_memory_free_rather_than_no_limit) {
    ck_assert_int_eq(linux_group_limits(root).free_memory_kib, INT64_MAX);
    put("proc/self/cgroup", "0::/\n");
    put("sys/fs/cgroup/memory.high", "4096\n");
    put("sys/fs/cgroup/memory.stat", "anon 8192\n");
    ck_assert_int_eq(linux_group_limits(root).free_memory_kib, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, make_root, remove_root);
    tcase_add_test(tests, a_slurm_jobs_limits_are_found_on_a_parent_of_its_task);
    tcase_add_test(tests, version_1_is_read_wherever_it_is_mounted);
    tcase_add_test(tests, a_full_group_has_no_memory_free_rather_than_no_limit);
}
