#include "referee/results/writer.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define SYNC_PERIOD (500 * MILLISECOND)
enum { NEW_FILE = O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC };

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

static void create_dated(Writer *writer) {
    time_t seconds = time(NULL);
    struct tm parts;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&seconds, &parts));
    for (int copy = 1; copy == 1 || (writer->descriptor < 0 && errno == EEXIST); copy++) {
        free(writer->path);
        writer->path = copy == 1 ? format_string(RESULTS_FOLDER "/%s.jsonl", stamp)
                                 : format_string(RESULTS_FOLDER "/%s_%d.jsonl", stamp, copy);
        writer->descriptor = open(writer->path, NEW_FILE, 0666);
    }
}

static void sync_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static bool create_in(Writer *writer, const char *folder, const char *path, const Text *header,
                      Problem *problem) {
    if (!folder_make(folder, problem))
        return false;
    if (path) {
        writer->path = copy_string(path);
        writer->descriptor = open(path, NEW_FILE, 0666);
    } else {
        create_dated(writer);
    }
    if (writer->descriptor < 0)
        return errno == EEXIST ? refuse_existing(writer->path, problem)
                               : FILE_FAILED(problem, "create", writer->path);
    text_add_bytes(&writer->pending, header->at, header->length);
    if (!lock(writer, problem) || !writer_flush(writer, true, problem)) {
        unlink(writer->path);
        return false;
    }
    sync_folder(folder);
    return true;
}

bool writer_create(Writer *writer, const char *path, const Text *header, Problem *problem) {
    char *folder = path ? path_parent(path) : copy_string(RESULTS_FOLDER);
    bool created = create_in(writer, folder, path, header, problem);
    free(folder);
    if (!created)
        writer_close(writer);
    return created;
}

bool writer_reopen(Writer *writer, const char *path, Problem *problem) {
    writer->path = copy_string(path);
    writer->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK);
    if (writer->descriptor < 0)
        return FILE_FAILED(problem, "open", path);
    return (path_is_file(path) || BAD_INPUT(problem, "%s is not a results file", path)) &&
           lock(writer, problem);
}

bool writer_cut(Writer *writer, int64_t size, Problem *problem) {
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

bool writer_flush(Writer *writer, bool always_sync, Problem *problem) {
    if (writer->pending.length > 0) {
        off_t size_before = lseek(writer->descriptor, 0, SEEK_END);
        if (!file_write_all(writer->descriptor, writer->pending.at, writer->pending.length))
            return fail_to_write(writer, size_before, problem);
        text_clear(&writer->pending);
        writer->is_dirty = true;
    }
    if (!writer->is_dirty || (!always_sync && now() - writer->synced_at < SYNC_PERIOD))
        return true;
    writer->is_dirty = false;
    writer->synced_at = now();
    return fsync(writer->descriptor) == 0 || errno == EINVAL ||
           HOST_FAILED(problem, "cannot write %s: %s", writer->path, strerror(errno));
}

void writer_close(Writer *writer) {
    if (writer->descriptor > 0)
        close(writer->descriptor);
    free(writer->path);
    text_free(&writer->pending);
    *writer = (Writer){0};
}
