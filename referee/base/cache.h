/* What flip7 keeps from run to run, and could make again: snapshots of bots, their builds, unpacked archives.
 * Each is a folder with a name, which one process at a time can hold. One that goes unused for a week is
 * removed. Every `char *` returned is the caller's to free. */
#ifndef FLIP7_BASE_CACHE_H
#define FLIP7_BASE_CACHE_H

#include "referee/base/problem.h"

#include <stdint.h>

/* While this folder has a file of some name, the folder of that name is not removed. */
#define CACHE_UNFINISHED "unfinished"

/* The other functions need this to have succeeded. It costs nothing the second time. */
bool cache_open(Problem *problem);
char *cache_path(const char *name);

/* Holds the name until cache_release or the end of the process. False if another process holds it. */
bool cache_try_hold(const char *name);

/* The same, but it waits for the other process. */
bool cache_hold(const char *name, int64_t patience_ms, Problem *problem);

/* Holds the first of PREFIX-1, PREFIX-2 and so on that is free, and returns its name. */
char *cache_hold_any(const char *prefix);
void cache_release(const char *name);

/* A sealed folder is whole, and has not changed since. */
bool cache_seal(const char *folder, Problem *problem);
bool cache_is_sealed(const char *folder);

/* A new, empty folder that goes when this process ends; or NULL. */
char *cache_scratch(Problem *problem);

#endif
