#include "referee/league/disk.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/process/platform.h"
#include "referee/process/sync.h"
#include "referee/base/tree.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_SAVED_BYTES = 16 << 20 };

bool disk_is_private(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !(status.st_mode & 077);
}

static bool holds_already(const char *path, const Text *contents, Saving saving) {
    struct stat status;
    if (stat(path, &status) != 0 || (size_t)status.st_size != contents->length ||
        (saving != SAVE_PUBLIC && !disk_is_private(path)))
        return false;
    Text old = {0};
    Problem ignored;
    bool same = file_read(&old, path, contents->length, &ignored) && old.length == contents->length &&
                memcmp(text_string(&old), text_string(contents), old.length) == 0;
    text_free(&old);
    return same;
}

bool disk_save(const char *path, const Text *contents, Saving saving, Problem *problem) {
    if (holds_already(path, contents, saving))
        return true;
    char *folder = path_parent(path);
    char *name = path_base(path);
    char *draft = format_string("%s/.%s.draft", folder, name);
    unlink(draft);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, saving == SAVE_PUBLIC ? 0666 : 0600);
    bool ok = (file >= 0 && file_write_all(file, contents->at, contents->length) &&
               (saving != SAVE_FOR_GOOD || platform_sync(file)) && rename(draft, path) == 0) ||
              FILE_FAILED(problem, "write", path);
    if (file >= 0)
        close(file);
    if (!ok)
        unlink(draft);
    else if (saving == SAVE_FOR_GOOD)
        sync_path(folder);
    free(draft);
    free(name);
    free(folder);
    return ok;
}

bool disk_save_json(const char *path, cJSON *value, Saving saving, Problem *problem) {
    Text line = {0};
    json_finish_line(&line, value);
    bool ok = disk_save(path, &line, saving, problem);
    text_free(&line);
    return ok;
}

cJSON *disk_load_json(const char *path, Problem *problem) {
    Text bytes = {0};
    cJSON *value = NULL;
    if (file_read(&bytes, path, MOST_SAVED_BYTES, problem)) {
        value = json_parse(text_string(&bytes), bytes.length, NULL);
        if (!cJSON_IsObject(value)) {
            cJSON_Delete(value);
            value = NULL;
            problem_format(problem, EXIT_USAGE, "%s is damaged: it is not a JSON object", path);
        }
    }
    text_free(&bytes);
    return value;
}

static TreeStep sync_member(void *context, const char *path, const char *name, const struct stat *status) {
    (void)context;
    (void)name;
    if (S_ISREG(status->st_mode) || S_ISDIR(status->st_mode))
        sync_path(path);
    return TREE_ENTER;
}

void disk_sync_tree(const char *folder) {
    tree_walk(folder, sync_member, NULL);
    sync_path(folder);
}

bool disk_move(const char *from, const char *to, Problem *problem) {
    if (rename(from, to) != 0)
        return FILE_FAILED(problem, "write", to);
    char *folder = path_parent(to);
    sync_path(folder);
    free(folder);
    return true;
}

uint64_t disk_stamp(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? tree_stamp(&status) | 1 : 0;
}
