/* A folder and all that is in it. Walking and removing never follow a link. */
#ifndef FLIP7_BASE_TREE_H
#define FLIP7_BASE_TREE_H

#include "referee/base/words.h"

#include <stdint.h>
#include <sys/stat.h>

typedef enum { TREE_ENTER, TREE_SKIP, TREE_STOP } TreeStep;

/* `name` is the path from the top of the walk. */
typedef TreeStep (*TreeVisit)(void *context, const char *path, const char *name, const struct stat *status);

/* Visits in sorted order, a folder before its contents. False if a visit stopped it. */
bool tree_walk(const char *top, TreeVisit visit, void *context);

/* Adds the names in a folder, sorted. False, with errno set, if it cannot be read. */
bool tree_list(Words *names, const char *folder);

/* Whether a folder's path is so long that a walk may miss what is in it. */
bool tree_is_too_deep(const char *folder);

/* Removes a file or a folder, even one that was made read-only or too deep. */
void tree_remove(const char *path);

/* Copies all that is left of one descriptor to another. False, with errno set, if it cannot. */
bool tree_pour(int source, int target);

/* Copies one file to a new one, making its folders. */
bool tree_copy_file(const char *from, const char *to, Problem *problem);

/* Appends up to `most` bytes of a file; nothing if it cannot be read. */
void tree_read_start(Text *out, const char *path, size_t most);

/* The first few bytes of a file, which tell its kind. Empty if it cannot be read. */
typedef struct {
    char text[257];
} FileStart;
FileStart file_start(const char *path);

/* Where a link points, which the caller frees; "" for anything else. */
char *link_target(const char *path);

/* In nanoseconds since 1970: the file's own date, and when it was last touched on this machine. */
int64_t tree_modified(const struct stat *status);
int64_t tree_changed(const struct stat *status);
void tree_set_modified(const char *path, int64_t time);

/* A number that changes whenever the file is written or replaced. */
uint64_t tree_stamp(const struct stat *status);

/* Whether a relative path, read as it is written, ever leaves the folder that it starts in. */
bool path_climbs_out(const char *path);

#endif
