/* How many workers the machine will hold, each with a process of every bot. */
#ifndef FLIP7_WORKER_CAPACITY_H
#define FLIP7_WORKER_CAPACITY_H

#include "referee/base/problem.h"

#include <stdint.h>

/* Raises the soft limits on descriptors and processes, then lowers `workers` to fit them and says so. Fails,
 * with what is needed, if not even one fits. */
bool capacity_fit_limits(int *workers, int bots, Problem *problem);

/* How many of `workers` fit in memory, at least one; says so if that is fewer. `free_kib` may be -1. */
int capacity_fit_memory(int workers, int64_t worker_kib, int64_t free_kib);

#endif
