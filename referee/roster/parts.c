#include "referee/roster/parts.h"

#include "referee/base/digest.h"
#include "referee/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SAMPLED_FROM = 64 << 20, SAMPLES = 256 };

static int compare_paths(const void *left, const void *right) {
    return strcmp(((const Part *)left)->path, ((const Part *)right)->path);
}

static int compare_parts(const void *left, const void *right) {
    int order = compare_paths(left, right);
    return order ? order : strcmp(((const Part *)left)->name, ((const Part *)right)->name);
}

Part *parts_find(const Parts *parts, const char *path) {
    Part wanted = {.path = (char *)path};
    return parts->count ? bsearch(&wanted, parts->at, (size_t)parts->count, sizeof wanted, compare_paths)
                        : NULL;
}

static void part_free(Part *part) {
    free(part->path);
    free(part->name);
}

void parts_sort(Parts *parts) {
    if (parts->count == 0)
        return;
    qsort(parts->at, (size_t)parts->count, sizeof *parts->at, compare_parts);
    int kept = 1;
    for (int index = 1; index < parts->count; index++)
        if (same_string(parts->at[index].path, parts->at[kept - 1].path))
            part_free(&parts->at[index]);
        else
            parts->at[kept++] = parts->at[index];
    parts->count = kept;
}

void parts_free(Parts *parts) {
    for (int index = 0; index < parts->count; index++)
        part_free(&parts->at[index]);
    free(parts->at);
    *parts = (Parts){0};
}

bool file_hash(FileHash *hash, const char *path, bool may_sample, Problem *problem) {
    struct stat status;
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return FILE_FAILED(problem, "read", path);
    unsigned char chunk[1 << 15];
    off_t size = fstat(file, &status) == 0 ? status.st_size : 0;
    off_t step = may_sample && size > SAMPLED_FROM ? size / SAMPLES : (off_t)sizeof chunk;
    Digest digest;
    digest_start(&digest);
    if (step != sizeof chunk)
        digest_add_number(&digest, size);
    ssize_t count = 0;
    for (off_t at = 0; at < size && (count = pread(file, chunk, sizeof chunk, at)) > 0; at += step)
        crypto_generichash_update(&digest.state, chunk, (size_t)count);
    bool ok = count >= 0 || FILE_FAILED(problem, "read", path);
    close(file);
    char *hex = digest_finish(&digest);
    snprintf(hash->text, sizeof hash->text, "%s", hex);
    free(hex);
    return ok;
}
