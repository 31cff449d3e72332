/* Writing so that a kill or a power cut leaves the old state or the new, and nothing between. */
#ifndef FLIP7_LEAGUE_DISK_H
#define FLIP7_LEAGUE_DISK_H

#include "referee/base/json.h"

#include <sys/types.h>

typedef enum {
    SAVE_PUBLIC, /* Anybody may read it, and it can be made again. */
    SAVE_PRIVATE,
    SAVE_FOR_GOOD, /* Private, and on the disk before the call returns. */
} Saving;

/* Replaces a file whole, unless it holds these very bytes. Only one process may write a path at a time. */
bool disk_save(const char *path, const Text *contents, Saving saving, Problem *problem);

/* The same for a JSON value, which it deletes. */
bool disk_save_json(const char *path, cJSON *value, Saving saving, Problem *problem);

/* An object that the league saved, which the caller deletes; or NULL. */
cJSON *disk_load_json(const char *path, Problem *problem);

/* Puts a folder on the disk, with all that it holds. */
void disk_sync_tree(const char *folder);

/* Renames a file or a folder, and puts the new name on the disk. */
bool disk_move(const char *from, const char *to, Problem *problem);

/* Whether the file is there, and only its owner can read it. */
bool disk_is_private(const char *path);

/* A number that changes whenever the file does; 0 if there is none. */
uint64_t disk_stamp(const char *path);

#endif
