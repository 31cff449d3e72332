#include "referee/base/files.h"

#include "referee/base/encoding.h"
#include "referee/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_join(const char *folder, const char *path) {
    if (path[0] == '/' || !folder || same_string(folder, "."))
        return copy_string(path);
    return format_string("%s%s%s", folder, has_extension(folder, "/") ? "" : "/", path);
}

static char *path_part(const char *path, char *(*part)(char *)) {
    SCOPED char *scratch = copy_string(path);
    return copy_string(part(scratch));
}

char *path_parent(const char *path) {
    return path_part(path, dirname);
}

char *path_base(const char *path) {
    return path_part(path, basename);
}

char *path_real(const char *path) {
    SCOPED char *existing = format_string("%.*s", PATH_MAX, path); /* Nothing longer can exist. */
    char real[PATH_MAX];
    while (!realpath(existing, real)) {
        if (same_string(existing, ".") || same_string(existing, "/"))
            host_abort("cannot find the current folder: %s", strerror(errno));
        SCOPED char *longer = existing;
        existing = path_parent(longer);
    }
    const char *missing = same_string(existing, ".") && !starts_with(path, "./") && !same_string(path, ".")
                              ? path
                              : path + strlen(existing);
    missing += strspn(missing, "/");
    return missing[0] ? path_join(real, missing) : copy_string(real);
}

char *path_real_from(const char *folder, const char *path) {
    SCOPED char *joined = path_join(folder, path);
    return path_real(joined);
}

bool path_exists_in(const char *folder, const char *path) {
    SCOPED char *joined = path_join(folder, path);
    return access(joined, F_OK) == 0;
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = same_string(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *path_search(const char *name, const char *search_path) {
    const char *next = search_path ? search_path : getenv("PATH");
    for (next = next ? next : "/usr/bin:/bin"; *next; next += *next == ':') {
        int length = (int)strcspn(next, ":");
        char *candidate = format_string("%.*s/%s", length, next, name);
        if (next[0] == '/' && path_is_file(candidate) && access(candidate, X_OK) == 0)
            return candidate;
        free(candidate);
        next += length;
    }
    return NULL;
}

/* Adds the matches of one part of a pattern in `folder`/`prefix`, each after that prefix. */
static void glob_part(Words *matches, const char *folder, const char *prefix, const char *part, int length) {
    SCOPED char *place =
        format_string("%s%s%s", prefix[0] == '/' ? "" : folder, prefix[0] == '/' ? "" : "/", prefix);
    SCOPED_TEXT full = {0};
    for (const char *next = place; *next; next++)
        text_printf(&full, "%s%c", strchr("*?[]\\", *next) ? "\\" : "", *next);
    text_printf(&full, "%.*s", length, part);
    glob_t found;
    if (glob(full.at, GLOB_NOSORT, NULL, &found) == 0) {
        for (size_t index = 0; index < found.gl_pathc; index++) {
            const char *path = found.gl_pathv[index];
            words_add(matches, path + strnlen(path, strlen(place) - strlen(prefix)));
        }
        globfree(&found);
    }
}

/* One part at a time: given a whole pattern, glob recurses without bound, and links that loop keep it
 * busy for ever. */
bool path_glob(Words *matches, const char *folder, const char *pattern) {
    SCOPED_WORDS level = {0};
    int visited = 0;
    words_add(&level, pattern[0] == '/' ? "/" : "");
    for (const char *part = pattern + strspn(pattern, "/"); *part && level.count > 0;) {
        size_t length = strcspn(part, "/");
        Words deeper = {0};
        for (int index = 0; index < level.count && visited + deeper.count <= MOST_GLOBBED; index++)
            glob_part(&deeper, folder, level.at[index], part, (int)length + (part[length] == '/'));
        visited += deeper.count;
        words_free(&level);
        level = deeper;
        part += length + strspn(part + length, "/");
    }
    words_sort(&level);
    if (pattern[0] && visited <= MOST_GLOBBED)
        words_extend(matches, &level, 0);
    return visited <= MOST_GLOBBED;
}

bool folder_make(const char *path, Problem *problem) {
    SCOPED char *partial = copy_string(path);
    for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(partial, 0777);
    }
    return mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path)) ||
           FILE_FAILED(problem, "make the folder", path);
}

bool file_read(Text *out, const char *path, size_t most, Problem *problem) {
    enum { CHUNK = 1 << 16 };
    bool is_input = same_string(path, "-");
    int descriptor = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FILE_FAILED(problem, "read", path);
    size_t start = out->length;
    ssize_t count = 0;
    do {
        char *end = text_room(out, CHUNK);
        count = read(descriptor, end, CHUNK);
        text_end_at(out, end + (count > 0 ? count : 0));
    } while ((count > 0 || (count < 0 && errno == EINTR)) && out->length - start <= most);
    if (count < 0)
        file_problem(problem, "read", path);
    else if (count > 0)
        problem_format(problem, EXIT_USAGE, "%s: it is larger than the limit of %zu MiB", path, most >> 20);
    if (!is_input)
        close(descriptor);
    return count == 0;
}

bool file_read_text(Text *out, const char *path, size_t most, Problem *problem) {
    SCOPED_TEXT bytes = {0};
    if (!file_read(&bytes, path, most, problem))
        return false;
    encoding_to_utf8(out, text_string(&bytes), bytes.length);
    return true;
}

bool file_write_all(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        bytes += written;
        length -= (size_t)written;
    }
    return true;
}

void file_problem(Problem *problem, const char *verb, const char *path) {
    int error = errno;
    bool is_host = error == ENOSPC || error == EDQUOT || error == EFBIG || error == EIO || error == EMFILE ||
                   error == ENFILE || error == ENOMEM;
    problem_format(problem, is_host ? EXIT_HOST : EXIT_USAGE, "cannot %s %s: %s", verb, path,
                   strerror(error));
}
