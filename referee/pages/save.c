#include "referee/pages/save.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/pages/page.h"
#include "referee/process/interrupt.h"
#include "referee/process/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* As much as page_is_ours needs. Empty for what is no regular file. */
static void read_start(const char *path, char *start, size_t size) {
    FILE *file = path_is_file(path) ? fopen(path, "rb") : NULL;
    start[file ? fread(start, 1, size - 1, file) : 0] = '\0';
    if (file)
        fclose(file);
}

static bool holds_something(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 &&
           (S_ISREG(status.st_mode) ? status.st_size > 0 : S_ISBLK(status.st_mode));
}

bool save_check(const char *path, Problem *problem) {
    /* Renaming would replace even a file that is protected, or that cannot be looked into. */
    if (path_is_file(path) && access(path, R_OK | W_OK) != 0)
        return FILE_FAILED(problem, "replace", path);
    char start[1024];
    read_start(path, start, sizeof start);
    if (has_extension(path, ".jsonl") || has_extension(path, ".jsonl.gz") ||
        starts_with(start + strspn(start, BYTE_ORDER_MARK " \t\r\n"), "{\"type\""))
        return BAD_INPUT(
            problem, "--out: %s looks like a results file; name the page to write, as in report.html", path);
    return !holds_something(path) || page_is_ours(start) ||
           BAD_INPUT(problem,
                     "--out: %s exists and is not a report, so it is left alone; choose another name, or "
                     "delete it first",
                     path);
}

static bool write_stream(const char *path, const Text *page, Problem *problem) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FILE_FAILED(problem, "write", path);
    bool ok = file_write_all(descriptor, page->at, page->length) || FILE_FAILED(problem, "write", path);
    close(descriptor);
    return ok;
}

/* Fills the open draft, and puts it in the place of `real`. */
static bool finish_draft(int descriptor, const char *draft, const char *real, const Text *bytes) {
    if (descriptor < 0)
        return false;
    bool ok = file_write_all(descriptor, bytes->at, bytes->length) && platform_sync(descriptor) &&
              rename(draft, real) == 0;
    int error = errno;
    close(descriptor);
    if (!ok)
        unlink(draft);
    errno = error;
    return ok;
}

static char *beside(const char *path, const char *name) {
    char *folder = path_parent(path);
    char *neighbour = path_join(folder, name);
    free(folder);
    return neighbour;
}

static bool replace_file(const char *path, mode_t mode, const Text *page, Problem *problem) {
    char *real = path_real(path); /* So that a link stays one. */
    char *draft = beside(real, ".flip7-report-XXXXXX");
    interrupt_defer(true); /* Ctrl-C must not leave the draft behind. */
    int descriptor = mkstemp(draft);
    if (descriptor >= 0)
        fchmod(descriptor, mode); /* Some file systems have no modes. */
    bool ok = finish_draft(descriptor, draft, real, page) || FILE_FAILED(problem, "write", path);
    interrupt_defer(false);
    free(draft);
    free(real);
    return ok;
}

bool save_page(const char *path, const Text *page, Problem *problem) {
    struct stat old;
    if (!save_check(path, problem))
        return false;
    if (stat(path, &old) == 0)
        return S_ISREG(old.st_mode) ? replace_file(path, old.st_mode & 0777, page, problem)
                                    : write_stream(path, page, problem);
    mode_t mask = umask(0);
    umask(mask);
    return replace_file(path, 0666 & ~mask, page, problem);
}

bool save_own_file(const char *path, const Text *bytes, mode_t mode, Problem *problem) {
    char *draft = beside(path, ".flip7-draft");
    unlink(draft);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    bool ok = finish_draft(descriptor, draft, path, bytes) || FILE_FAILED(problem, "write", path);
    free(draft);
    return ok;
}
