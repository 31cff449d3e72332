#include "referee/pages/save.h"

#include "referee/base/disk.h"
#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/pages/page.h"

#include <fcntl.h>
#include <unistd.h>

bool save_check(const char *path, Problem *problem) {
    /* Renaming would replace even a file that is protected, or that cannot be looked into. */
    if (path_is_file(path) && access(path, R_OK | W_OK) != 0)
        return FILE_FAILED(problem, "replace", path);
    SCOPED_TEXT bytes = {0};
    if (path_is_file(path))
        tree_read_start(&bytes, path, 1024);
    const char *start = text_string(&bytes);
    bool is_results = has_extension(path, ".jsonl") || has_extension(path, ".jsonl.gz") ||
                      starts_with(start + strspn(start, BYTE_ORDER_MARK " \t\r\n"), "{\"type\"");
    struct stat status;
    bool is_foreign =
        bytes.length > 0 ? !page_is_ours(start) : stat(path, &status) == 0 && S_ISBLK(status.st_mode);
    if (is_results)
        return BAD_INPUT(
            problem, "--out: %s looks like a results file; name the page to write, as in report.html", path);
    return !is_foreign || BAD_INPUT(problem,
                                    "--out: %s exists and is not a report, so it is left alone; choose "
                                    "another name, or delete it first",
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

typedef struct {
    const Text *page;
    const struct stat *old;
} Replacement;

static bool fill_page(int descriptor, const void *source) {
    const Replacement *replacement = source;
    if (replacement->old)
        fchmod(descriptor, replacement->old->st_mode & 0777); /* Some file systems have no modes. */
    return disk_fill_with_text(descriptor, replacement->page);
}

bool save_page(const char *path, const Text *page, Problem *problem) {
    if (!save_check(path, problem))
        return false;
    struct stat old;
    struct stat link;
    Replacement replacement = {page, stat(path, &old) == 0 ? &old : NULL};
    if (replacement.old && !S_ISREG(old.st_mode))
        return write_stream(path, page, problem);
    /* A link stays one. */
    SCOPED char *real =
        lstat(path, &link) == 0 && S_ISLNK(link.st_mode) ? path_real(path) : copy_string(path);
    return disk_replace(real, 0666, true, fill_page, &replacement, problem);
}
