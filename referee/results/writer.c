#include "referee/results/writer.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define SYNC_PERIOD (500 * MILLISECOND)
enum { NEW_FILE = O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC };

static bool refuse_existing(const char *path, Problem *problem) {
    return BAD_INPUT(problem,
                     "%s exists, and a results file is never overwritten; choose another --out, or go "
                     "on with that run by --resume",
                     path);
}

bool writer_check_new(const char *path, Problem *problem) {
    return access(path, F_OK) != 0 || refuse_existing(path, problem);
}

static bool lock(Writer *writer, Problem *problem) {
    /* Some network file systems have no locks, and that is no reason to refuse a run. */
    return flock(writer->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           BAD_INPUT(problem, "%s is in use by another run; wait for that to end", writer->path);
}

char *writer_dated_path(int copy) {
    time_t seconds = time(NULL);
    struct tm parts;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&seconds, &parts));
    return copy == 1 ? format_string(RESULTS_FOLDER "/%s.jsonl", stamp)
                     : format_string(RESULTS_FOLDER "/%s_%d.jsonl", stamp, copy);
}

static bool create_in(Writer *writer, const char *folder, const char *path, const Text *header,
                      Problem *problem) {
    if (!folder_make(folder, problem))
        return false;
    for (int copy = 1; copy == 1 || (!path && writer->descriptor < 0 && errno == EEXIST); copy++) {
        free(writer->path);
        writer->path = path ? copy_string(path) : writer_dated_path(copy);
        writer->descriptor = open(writer->path, NEW_FILE, 0666);
    }
    if (writer->descriptor < 0)
        return errno == EEXIST ? refuse_existing(writer->path, problem)
                               : FILE_FAILED(problem, "create", writer->path);
    text_add_bytes(&writer->pending, header->at, header->length);
    if (!lock(writer, problem) || !writer_flush(writer, true, problem)) {
        unlink(writer->path);
        return false;
    }
    disk_sync_path(folder);
    return true;
}

bool writer_create(Writer *writer, const char *path, const Text *header, Problem *problem) {
    SCOPED char *folder = path ? path_parent(path) : copy_string(RESULTS_FOLDER);
    bool created = create_in(writer, folder, path, header, problem);
    if (!created)
        writer_close(writer);
    return created;
}

bool writer_reopen(Writer *writer, const char *path, Problem *problem) {
    writer->path = copy_string(path);
    writer->descriptor = open(path, O_RDWR | O_APPEND | O_CLOEXEC | O_NONBLOCK);
    if (writer->descriptor < 0)
        return FILE_FAILED(problem, "open", path);
    return (path_is_file(path) || BAD_INPUT(problem, "%s is not a results file", path)) &&
           lock(writer, problem);
}

bool writer_cut(Writer *writer, int64_t size, Problem *problem) {
    writer->size = size;
    return ftruncate(writer->descriptor, (off_t)size) == 0 || FILE_FAILED(problem, "mend", writer->path);
}

static bool fail_to_write(Writer *writer, off_t size_before, Problem *problem) {
    problem_format(problem, EXIT_HOST, "cannot write %s: %s", writer->path, strerror(errno));
    Problem ignored;
    off_t whole = lseek(writer->descriptor, 0, SEEK_END) - size_before;
    while (whole > 0 && (whole > (off_t)writer->pending.length || writer->pending.at[whole - 1] != '\n'))
        whole--;
    writer_cut(writer, size_before + whole, &ignored);
    text_clear(&writer->pending);
    return false;
}

/* The open file still holds every game, though no name leads to it. A resume is pointed at the copy. */
static bool save_replaced(Writer *writer, Problem *problem) {
    int stem = (int)(strlen(writer->path) - (has_extension(writer->path, ".jsonl") ? strlen(".jsonl") : 0));
    char *path = NULL;
    int saved = -1;
    for (int copy = 1; copy == 1 || (saved < 0 && errno == EEXIST); copy++) {
        free(path);
        path = format_string("%.*s.saved-%d.jsonl", stem, writer->path, copy);
        saved = open(path, NEW_FILE, 0666);
    }
    if (saved >= 0 && lseek(writer->descriptor, 0, SEEK_SET) == 0 && tree_pour(writer->descriptor, saved) &&
        disk_sync(saved)) {
        problem_format(problem, EXIT_HOST, "all its games are saved in %s", path);
        writer->saved_path = path;
    } else {
        problem_format(problem, EXIT_HOST, "its games cannot be saved in %s: %s", path, strerror(errno));
        free(path);
    }
    if (saved >= 0)
        close(saved);
    return PROBLEM_IN(problem, "%s was replaced or removed by another program during the run; ",
                      writer->path);
}

static bool refuse_changed(const Writer *writer, Problem *problem) {
    return HOST_FAILED(problem, "%s was changed by another program during the run, so the run has stopped",
                       writer->path);
}

static bool check_still_ours(Writer *writer, Problem *problem) {
    struct stat ours;
    struct stat named;
    if (fstat(writer->descriptor, &ours) != 0)
        return true;
    if (ours.st_size != writer->size)
        return refuse_changed(writer, problem);
    bool is_named = stat(writer->path, &named) == 0;
    if (is_named && named.st_dev == ours.st_dev && named.st_ino == ours.st_ino)
        return true;
    if (is_named || ours.st_nlink == 0)
        return save_replaced(writer, problem);
    if (!writer->has_moved)
        notice("warning: %s has been moved; its games still go to that file, under its new name",
               writer->path);
    writer->has_moved = true;
    return true;
}

bool writer_flush(Writer *writer, bool always_sync, Problem *problem) {
    if (writer->is_lost)
        return HOST_FAILED(problem, "%s is no longer this run's file", writer->path);
    if (writer->pending.length > 0) {
        off_t size_before = lseek(writer->descriptor, 0, SEEK_END);
        writer->is_lost = size_before != writer->size;
        if (writer->is_lost)
            return refuse_changed(writer, problem);
        if (!file_write_all(writer->descriptor, writer->pending.at, writer->pending.length))
            return fail_to_write(writer, size_before, problem);
        writer->size += (int64_t)writer->pending.length;
        text_clear(&writer->pending);
        writer->is_dirty = true;
    }
    if (!always_sync && (!writer->is_dirty || now() - writer->synced_at < SYNC_PERIOD))
        return true;
    writer->is_dirty = false;
    writer->synced_at = now();
    if (!disk_sync(writer->descriptor) && errno != EINVAL)
        return HOST_FAILED(problem, "cannot write %s: %s", writer->path, strerror(errno));
    writer->is_lost = !check_still_ours(writer, problem);
    return !writer->is_lost;
}

void writer_close(Writer *writer) {
    if (writer->descriptor > 0)
        close(writer->descriptor);
    free(writer->path);
    free(writer->saved_path);
    text_free(&writer->pending);
    *writer = (Writer){0};
}
