#include "referee/process/restraint.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"

#include <signal.h>
#include <stdlib.h>

#define BURNING_TIME MILLISECOND
#define TRIAL_STEP (20 * MILLISECOND)
#define LONGEST_TRIAL (2 * SECOND)
enum { SUSPECT_THREADS = 8, SUSPECT_STRIKES = 40 };

static int count_runnable(const Threads *threads) {
    int count = 0;
    for (int index = 0; index < threads->count; index++)
        count += threads->at[index].runnable;
    return count;
}

/* Finds the threads that want a processor still, having run since `before`. Returns how
 * many others have yet to be given a processor. */
static int find_burning(Pids *burning, const Threads *before, pid_t pid) {
    Threads after = platform_threads(pid);
    int undecided = burning->count = 0;
    for (int late = 0; late < after.count; late++)
        for (int early = 0; after.at[late].runnable && early < before->count; early++) {
            if (before->at[early].id != after.at[late].id)
                continue;
            if (after.at[late].ran - before->at[early].ran >= BURNING_TIME)
                APPEND(burning->at, burning->count, after.at[late].id);
            else
                undecided++;
        }
    free(after.at);
    return undecided;
}

static void try_suspect(Restraint *restraint, const Threads *before, pid_t pid) {
    Pids burning = {0};
    int64_t deadline = now() + LONGEST_TRIAL;
    do
        nanosleep(&(struct timespec){.tv_nsec = TRIAL_STEP}, NULL);
    while (find_burning(&burning, before, pid) > 0 && now() < deadline);
    platform_weigh_as_one(&burning);
    *restraint = (Restraint){.burning = burning.count};
    free(burning.at);
}

bool restraint_look(Restraint *restraint, pid_t pid) {
    Threads threads = platform_threads(pid);
    int busy = (int)most_of(0, count_runnable(&threads) - restraint->burning);
    restraint->strikes = busy ? restraint->strikes + busy : restraint->strikes / 2;
    if (busy >= SUSPECT_THREADS || restraint->strikes >= SUSPECT_STRIKES)
        try_suspect(restraint, &threads, pid);
    free(threads.at);
    return busy > 0;
}

/* Its process group would miss the sandbox, which starts a session of its own. */
static void signal_tree(pid_t root, int number) {
    Pids tree = platform_tree(root);
    for (int index = 0; index < tree.count; index++)
        kill(tree.at[index], number);
    free(tree.at);
}

void restraint_hold(Restraint *restraint, pid_t pid, int64_t pause) {
    if (!restraint->burning || restraint->is_held || pause < 2 * restraint->release_time)
        return;
    signal_tree(pid, SIGSTOP);
    restraint->is_held = true;
}

static bool has_settled(const Restraint *restraint, pid_t pid) {
    Threads threads = platform_threads(pid);
    bool settled = count_runnable(&threads) <= restraint->burning;
    free(threads.at);
    return settled;
}

void restraint_release(Restraint *restraint, pid_t pid) {
    int64_t start = now();
    signal_tree(pid, SIGCONT);
    restraint->is_held = false;
    for (int64_t step = MILLISECOND / 4; !has_settled(restraint, pid) && now() < start + LONGEST_TRIAL;
         step = least_of(2 * step, TRIAL_STEP))
        nanosleep(&(struct timespec){.tv_nsec = step}, NULL);
    restraint->release_time = (restraint->release_time + now() - start) / 2;
}
