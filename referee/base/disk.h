/* Atomic writes: a kill or a power cut leaves the old state or the new, and nothing between. */
#ifndef FLIP7_BASE_DISK_H
#define FLIP7_BASE_DISK_H

#include "referee/base/json.h"

#include <sys/types.h>

typedef enum {
    SAVE_PUBLIC, /* Anybody may read it, and it can be made again. */
    SAVE_PRIVATE,
    SAVE_FOR_GOOD, /* Private, and on the disk before the call returns. */
} Saving;

/* Writes a file's contents. False, with errno set, if it cannot. */
typedef bool DiskFill(int descriptor, const void *source);
DiskFill disk_fill_with_text;

/* Fills a draft beside the file and renames it into place. `mode` is under the umask. */
bool disk_replace(const char *path, mode_t mode, bool is_durable, DiskFill *fill, const void *source,
                  Problem *problem);

/* Replaces a file whole, unless it holds these very bytes. */
bool disk_save(const char *path, const Text *contents, Saving saving, Problem *problem);

/* The same for a JSON value, which it deletes. */
bool disk_save_json(const char *path, cJSON *value, Saving saving, Problem *problem);

/* An object that flip7 saved, which the caller deletes; or NULL. */
cJSON *disk_load_json(const char *path, Problem *problem);

/* False, with errno set, unless what was written is now on the disk. */
bool disk_sync(int descriptor);

/* The same for a file's bytes or a folder's names. Some file systems cannot, so a failure is passed over. */
void disk_sync_path(const char *path);

/* Puts a folder on the disk, with all that it holds. */
void disk_sync_tree(const char *folder);

/* Renames a file or a folder, and puts the new name on the disk. */
bool disk_move(const char *from, const char *to, Problem *problem);

/* A number that changes whenever the file does; 0 if there is none. */
uint64_t disk_stamp(const char *path);

#endif
