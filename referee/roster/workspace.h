/* This process's folder for unpacked entries and kept copies. It goes when the process ends, or, if that is
 * killed, when the next one starts. */
#ifndef FLIP7_ROSTER_WORKSPACE_H
#define FLIP7_ROSTER_WORKSPACE_H

#include "referee/base/words.h"

/* A path in it, which the caller frees. NULL where no folder can be had. */
char *workspace_path(const char *name, Problem *problem);

/* A marker is a file that says that a bot is in play. It outlives a process that fails to remove it. */
char *workspace_marker(const char *key, Problem *problem);

/* Adds the paths of that key's markers from other processes, and sets `left` to the one, which may not exist,
 * of a process that has ended. The caller frees that. */
void workspace_other_markers(Words *paths, char **left, const char *key);

#endif
