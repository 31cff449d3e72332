/* A download: a zip or a folder that holds the entries of a whole class. */
#ifndef FLIP7_INTAKE_DOWNLOAD_H
#define FLIP7_INTAKE_DOWNLOAD_H

#include "referee/base/problem.h"

/* Whether a platform has named all that it holds, or it is called "submissions". GitHub Classroom's
 * hw1-submissions, which holds hw1-ada and hw1-bob, is one too. */
bool is_download(const char *path);

/* Makes `folder`, which must not exist, and fills it with the entries of a zip or a folder, still packed as
 * their authors packed them. One that is past the limits is cut short in a way that entry_unpack refuses, so
 * it costs nobody else anything. A failure leaves no folder. */
bool download_copy(const char *download, const char *folder, Problem *problem);

#endif
