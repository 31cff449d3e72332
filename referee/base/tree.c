#include "referee/base/tree.h"

#include "referee/base/files.h"
#include "referee/base/now.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

bool tree_list(Words *names, const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (const struct dirent *item; (item = readdir(listing));)
        if (!same_string(item->d_name, ".") && !same_string(item->d_name, ".."))
            words_add(names, item->d_name);
    closedir(listing);
    words_sort(names);
    return true;
}

/* The longest path that the system takes bounds the depth. */
static bool walk(const char *folder, const char *prefix, TreeVisit visit, void *context) {
    SCOPED_WORDS names = {0};
    tree_list(&names, folder);
    bool goes_on = true;
    for (int index = 0; goes_on && index < names.count; index++) {
        SCOPED char *path = path_join(folder, names.at[index]);
        SCOPED char *name = path_join(prefix, names.at[index]);
        struct stat status;
        TreeStep step = lstat(path, &status) == 0 ? visit(context, path, name, &status) : TREE_SKIP;
        goes_on = step == TREE_ENTER && S_ISDIR(status.st_mode) ? walk(path, name, visit, context)
                                                                : step != TREE_STOP;
    }
    return goes_on;
}

bool tree_walk(const char *top, TreeVisit visit, void *context) {
    return walk(top, NULL, visit, context);
}

bool tree_is_too_deep(const char *folder) {
    return strlen(folder) + 1 + NAME_MAX >= PATH_MAX;
}

/* A folder that is too deep is moved up into `top` instead. Returns whether any was. */
static bool remove_or_lift(const char *top, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        unlink(path);
        return false;
    }
    chmod(path, 0700);
    SCOPED char *higher = path_join(top, "XXXXXX");
    if (tree_is_too_deep(path) && strlen(path) > strlen(higher))
        return mkdtemp(higher) && rename(path, higher) == 0;
    SCOPED_WORDS names = {0};
    bool has_lifted = false;
    tree_list(&names, path);
    for (int index = 0; index < names.count; index++) {
        SCOPED char *inner = path_join(path, names.at[index]);
        has_lifted |= remove_or_lift(top, inner);
    }
    rmdir(path);
    return has_lifted;
}

void tree_remove(const char *path) {
    while (remove_or_lift(path, path))
        continue;
}

bool tree_pour(int source, int target) {
    char chunk[1 << 15];
    for (;;) {
        ssize_t count = read(source, chunk, sizeof chunk);
        if (count == 0)
            return true;
        if (count < 0 ? errno != EINTR : !file_write_all(target, chunk, (size_t)count))
            return false;
    }
}

bool tree_copy_file(const char *from, const char *to, Problem *problem) {
    struct stat status;
    int source = open(from, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (source < 0)
        return FILE_FAILED(problem, "read", from);
    SCOPED char *parent = path_parent(to);
    bool ok = folder_make(parent, problem);
    if (ok) {
        mode_t mode = fstat(source, &status) == 0 && status.st_mode & 0111 ? 0777 : 0666;
        int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        ok = (target >= 0 && tree_pour(source, target)) || FILE_FAILED(problem, "write", to);
        if (target >= 0 && close(target) != 0 && ok)
            ok = FILE_FAILED(problem, "write", to);
    }
    close(source);
    return ok;
}

void tree_read_start(Text *out, const char *path, size_t most) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (file < 0)
        return;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        size_t wanted = (size_t)status.st_size < most ? (size_t)status.st_size : most;
        char *end = text_room(out, wanted);
        ssize_t count = read(file, end, wanted);
        text_end_at(out, end + (count > 0 ? count : 0));
    }
    close(file);
}

FileStart file_start(const char *path) {
    FileStart start = {""};
    SCOPED_TEXT bytes = {0};
    tree_read_start(&bytes, path, sizeof start.text - 1);
    memcpy(start.text, text_string(&bytes), bytes.length);
    return start;
}

char *link_target(const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return format_string("%.*s", length > 0 ? (int)length : 0, target);
}

/* Held within what a count of nanoseconds can say, since a file can be given any date. */
static int64_t in_nanoseconds(struct timespec time) {
    const int64_t latest = INT64_MAX / SECOND - 1;
    return (time.tv_sec < 0 ? 0 : time.tv_sec > latest ? latest : time.tv_sec) * SECOND + time.tv_nsec;
}

int64_t tree_modified(const struct stat *status) {
    return in_nanoseconds(status->st_mtim);
}

int64_t tree_changed(const struct stat *status) {
    return in_nanoseconds(status->st_ctim);
}

void tree_set_modified(const char *path, int64_t time) {
    struct timespec date = {(time_t)(time / SECOND), (long)(time % SECOND)};
    utimensat(AT_FDCWD, path, (struct timespec[]){date, date}, 0);
}

uint64_t tree_stamp(const struct stat *status) {
    const uint64_t prime = 1099511628211;
    uint64_t stamp = (uint64_t)status->st_ino;
    stamp = stamp * prime + (uint64_t)status->st_size;
    stamp = stamp * prime + (uint64_t)tree_modified(status);
    return stamp * prime + (uint64_t)tree_changed(status);
}

bool path_climbs_out(const char *path) {
    int depth = 0;
    for (const char *part = path; *part && depth >= 0; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        depth += strncmp(part, "..", length) != 0 ? 1 : 1 - (int)length;
        part += length;
    }
    return depth < 0;
}
