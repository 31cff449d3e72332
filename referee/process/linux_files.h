/* Reading the small files through which Linux tells of itself. Any of them may be missing. */
#ifndef FLIP7_PROCESS_LINUX_FILES_H
#define FLIP7_PROCESS_LINUX_FILES_H

#include "referee/base/problem.h"
#include "referee/process/platform.h"

enum { SMALL_FILE = 4096 };

/* Gives an empty string where the file is gone, as the files of a process do without notice. */
char *linux_read(char contents[SMALL_FILE], const char *format, ...) PRINTF_LIKE(2);

/* 0 if the label is not there. */
int64_t linux_number_after(const char *text, const char *label);

/* The folder's entries whose names are numbers. The caller frees `at`. */
Pids linux_numbered_entries(const char *folder);

#endif
