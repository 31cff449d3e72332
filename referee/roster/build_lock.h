/* Who may build a bot folder, and when. The locks are on a file in the folder itself, so they hold among all
 * the users and machines that can reach it, and they go when their process does. */
#ifndef FLIP7_ROSTER_BUILD_LOCK_H
#define FLIP7_ROSTER_BUILD_LOCK_H

#include "referee/base/problem.h"

#include <stdint.h>

/* -1 where the folder cannot be written, and so cannot be built in either. */
typedef int BuildLock;

/* Waits until no other run is building the folder, and keeps the others waiting. Close it even on failure. */
bool build_lock_open(BuildLock *lock, const char *folder, int64_t patience_ms, Problem *problem);

/* Whether another run is playing the folder, and left it in this very state when it had built it. */
bool build_lock_is_in_play(BuildLock lock, const char *state);

/* Lets the next run in, and tells it that the folder is in play in this state. */
void build_lock_play(BuildLock lock, const char *state);
void build_lock_close(BuildLock lock);

#endif
