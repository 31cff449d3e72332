#include "referee/base/disk.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

enum { MOST_SAVED_BYTES = 16 << 20 };

bool disk_sync(int descriptor) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync leaves the data in the drive's cache. Some file systems offer nothing better. */
    if (fcntl(descriptor, F_FULLFSYNC) != -1)
        return true;
#endif
    return fsync(descriptor) == 0;
}

void disk_sync_path(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor >= 0) {
        disk_sync(descriptor);
        close(descriptor);
    }
}

/* Opens the draft, locked, so that two writers of one path take turns. Its name is fixed, so one that a kill
 * left behind goes with the next write. */
static int open_draft(const char *draft, mode_t mode) {
    for (;;) {
        int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        bool is_new = file >= 0;
        if (!is_new && errno != EEXIST)
            return -1;
        if (!is_new && (file = open(draft, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)) < 0) {
            if (unlink(draft) != 0 && errno != ENOENT)
                return -1;
            continue;
        }
        flock(file, LOCK_EX);
        struct stat held;
        struct stat named;
        bool is_still_the_draft =
            fstat(file, &held) == 0 && lstat(draft, &named) == 0 && held.st_ino == named.st_ino;
        if (is_new && is_still_the_draft)
            return file;
        bool is_stuck = is_still_the_draft && unlink(draft) != 0;
        close(file);
        if (is_stuck)
            return -1;
    }
}

bool disk_replace(const char *path, mode_t mode, bool is_durable, DiskFill *fill, const void *source,
                  Problem *problem) {
    SCOPED char *folder = path_parent(path);
    SCOPED char *name = path_base(path);
    SCOPED char *draft = format_string("%s/.flip7-draft-%.200s", folder, name);
    sigset_t stopping;
    sigset_t before;
    sigemptyset(&stopping); /* Ctrl-C must not leave the draft behind. */
    sigaddset(&stopping, SIGINT);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGHUP);
    sigprocmask(SIG_BLOCK, &stopping, &before);
    int file = open_draft(draft, mode);
    bool ok =
        (file >= 0 && fill(file, source) && (!is_durable || disk_sync(file)) && rename(draft, path) == 0) ||
        FILE_FAILED(problem, "write", path);
    if (file >= 0 && !ok)
        unlink(draft);
    if (file >= 0)
        close(file);
    if (ok && is_durable)
        disk_sync_path(folder);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}

bool disk_fill_with_text(int descriptor, const void *text) {
    return file_write_all(descriptor, ((const Text *)text)->at, ((const Text *)text)->length);
}

static bool holds_already(const char *path, const Text *contents, Saving saving) {
    struct stat status;
    if (stat(path, &status) != 0 || (size_t)status.st_size != contents->length ||
        (saving != SAVE_PUBLIC && status.st_mode & 077))
        return false;
    SCOPED_TEXT old = {0};
    Problem ignored;
    return file_read(&old, path, contents->length, &ignored) && old.length == contents->length &&
           memcmp(text_string(&old), text_string(contents), old.length) == 0;
}

bool disk_save(const char *path, const Text *contents, Saving saving, Problem *problem) {
    return holds_already(path, contents, saving) ||
           disk_replace(path, saving == SAVE_PUBLIC ? 0666 : 0600, saving == SAVE_FOR_GOOD,
                        disk_fill_with_text, contents, problem);
}

bool disk_save_json(const char *path, cJSON *value, Saving saving, Problem *problem) {
    SCOPED_TEXT line = {0};
    json_finish_line(&line, value);
    return disk_save(path, &line, saving, problem);
}

cJSON *disk_load_json(const char *path, Problem *problem) {
    SCOPED_TEXT bytes = {0};
    if (!file_read(&bytes, path, MOST_SAVED_BYTES, problem))
        return NULL;
    cJSON *value = json_parse(text_string(&bytes), bytes.length, NULL);
    if (cJSON_IsObject(value))
        return value;
    cJSON_Delete(value);
    problem_format(problem, EXIT_USAGE, "%s is damaged: it is not a JSON object", path);
    return NULL;
}

static TreeStep sync_member(void *context, const char *path, const char *name, const struct stat *status) {
    (void)context;
    (void)name;
    if (S_ISREG(status->st_mode) || S_ISDIR(status->st_mode))
        disk_sync_path(path);
    return TREE_ENTER;
}

void disk_sync_tree(const char *folder) {
    tree_walk(folder, sync_member, NULL);
    disk_sync_path(folder);
}

bool disk_move(const char *from, const char *to, Problem *problem) {
    if (rename(from, to) != 0)
        return FILE_FAILED(problem, "write", to);
    SCOPED char *folder = path_parent(to);
    disk_sync_path(folder);
    return true;
}

uint64_t disk_stamp(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? tree_stamp(&status) | 1 : 0;
}
