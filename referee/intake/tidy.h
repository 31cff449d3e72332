/* Undoing what Windows, its editors and its archives do to a bot's files. */
#ifndef FLIP7_INTAKE_TIDY_H
#define FLIP7_INTAKE_TIDY_H

#include "referee/base/problem.h"

/* Whether this source file would not run as it was saved. */
bool tidy_is_needed(const char *path);

/* The path with its language's own extension, in small letters and with no .txt. The caller frees it. */
char *tidy_name(const char *path);

/* Changes the files in place, so it is only for a copy. Source is recoded as UTF-8, scripts and makefiles get
 * Unix line ends, programs get their permission to run back, and an added .txt is taken off. */
bool tidy_folder(const char *folder, Problem *problem);

#endif
