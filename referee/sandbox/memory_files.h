/* Memory files and System V objects hold memory that belongs to no process, so no measurement finds it all. A
 * sandboxed program is told that the kernel lacks them, which leaves it /tmp and /dev/shm, both bounded. */
#ifndef FLIP7_SANDBOX_MEMORY_FILES_H
#define FLIP7_SANDBOX_MEMORY_FILES_H

#include "referee/base/text.h"

/* Appends the seccomp program that does so, as bubblewrap reads it. */
void memory_files_forbid(Text *filter);

#endif
