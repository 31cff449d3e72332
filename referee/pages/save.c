#include "referee/pages/save.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/process/interrupt.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool starts_as_json(const char *path) {
    char start[256] = {0};
    FILE *file = path_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fclose(file);
    return start[strspn(start, BYTE_ORDER_MARK " \t\r\n")] == '{';
}

bool save_check(const char *path, Problem *problem) {
    /* Renaming would replace even a file that is protected, or that cannot be looked into. */
    if (path_is_file(path) && access(path, R_OK | W_OK) != 0)
        return FILE_FAILED(problem, "replace", path);
    return !(has_extension(path, ".jsonl") || starts_as_json(path)) ||
           BAD_INPUT(problem,
                     "--out: %s looks like a results file; name the page to write, as in report.html", path);
}

static bool write_stream(const char *path, const Text *page, Problem *problem) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FILE_FAILED(problem, "write", path);
    bool ok = file_write_all(descriptor, page->at, page->length) || FILE_FAILED(problem, "write", path);
    close(descriptor);
    return ok;
}

static bool replace_file(const char *path, mode_t mode, const Text *page, Problem *problem) {
    char *real = path_real(path); /* So that a link stays one. */
    char *folder = path_parent(real);
    char *draft = path_join(folder, ".flip7-report-XXXXXX");
    interrupt_defer(true); /* Ctrl-C must not leave the draft behind. */
    int descriptor = mkstemp(draft);
    bool ok = (descriptor >= 0 && file_write_all(descriptor, page->at, page->length) &&
               fsync(descriptor) == 0 && rename(draft, real) == 0) ||
              FILE_FAILED(problem, "write", path);
    if (descriptor >= 0) {
        fchmod(descriptor, mode); /* Some file systems have no modes. */
        close(descriptor);
        if (!ok)
            unlink(draft);
    }
    interrupt_defer(false);
    free(draft);
    free(folder);
    free(real);
    return ok;
}

bool save_page(const char *path, const Text *page, Problem *problem) {
    struct stat old;
    if (stat(path, &old) == 0)
        return S_ISREG(old.st_mode) ? replace_file(path, old.st_mode & 0777, page, problem)
                                    : write_stream(path, page, problem);
    mode_t mask = umask(0);
    umask(mask);
    return replace_file(path, 0666 & ~mask, page, problem);
}
