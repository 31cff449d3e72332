#include "referee/roster/kept_copy.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define LOOK_INTERVAL (200 * MILLISECOND)
enum { HASH_AT = 17, PATH_AT = 34, LOOKS_TAKE_ONE_IN = 500 };

void kept_copy_watch(KeptCopy *kept, const Part *part) {
    words_adopt(&kept->watched,
                format_string("%016" PRIx64 " %16s %s", part->stamp, part->hash.text, part->path));
}

static uint64_t stamp_now(const char *watched) {
    struct stat status;
    return stat(watched + PATH_AT, &status) == 0 ? tree_stamp(&status) : 1;
}

static bool is_touched(const char *watched) {
    return stamp_now(watched) != strtoull(watched, NULL, 16);
}

static bool is_different(const char *watched) {
    FileHash hash;
    Problem ignored;
    return is_touched(watched) && !(file_hash(&hash, watched + PATH_AT, false, &ignored) &&
                                    starts_with(watched + HASH_AT, hash.text));
}

const char *kept_copy_changed(const KeptCopy *kept) {
    for (int index = 0; index < kept->watched.count; index++)
        if (is_different(kept->watched.at[index]))
            return kept->watched.at[index] + PATH_AT;
    return NULL;
}

bool kept_copy_holds(const KeptCopy *kept, const char *path) {
    for (int index = 0; index < kept->watched.count; index++)
        if (same_string(kept->watched.at[index] + PATH_AT, path))
            return true;
    return false;
}

/* The copies lie beside the folder, which few runs ever need. */
static char *copy_path(const KeptCopy *kept, int index) {
    return format_string("%s.%d", kept->folder, index);
}

void kept_copy_make(KeptCopy *kept, const char *folder) {
    int64_t bytes = 0;
    struct stat status;
    for (int index = 0; index < kept->watched.count; index++)
        bytes += stat(kept->watched.at[index] + PATH_AT, &status) == 0 ? status.st_size : 0;
    Problem ignored;
    kept->folder = copy_string(folder);
    bool ok = bytes <= (int64_t)KEPT_MOST_MB << 20;
    for (int index = 0; ok && index < kept->watched.count; index++) {
        char *copy = copy_path(kept, index);
        ok = tree_copy_file(kept->watched.at[index] + PATH_AT, copy, &ignored);
        free(copy);
    }
    if (ok)
        return;
    kept_copy_remove(kept);
    free(kept->folder);
    kept->folder = NULL;
}

/* Of all the workers, only the first to ask makes the file. */
static bool is_first_to_warn(const KeptCopy *kept) {
    char *path = format_string("%s.warned", kept->folder);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    free(path);
    return file >= 0 && close(file) == 0;
}

static TreeStep link_the_rest(void *context, const char *path, const char *name, const struct stat *status) {
    const char *top = context;
    if (!S_ISDIR(status->st_mode))
        return TREE_SKIP;
    Words names = {0};
    char *original = format_string("/%s", name);
    tree_list(&names, original);
    for (int index = 0; index < names.count; index++) {
        char *link = path_join(path, names.at[index]);
        char *target = path_join(original, names.at[index]);
        char *real = path_real(target);
        char *copy = format_string("%s%s", top, real);
        /* A link to a file that is kept must lead to the copy. Python's cache would be of the new code. */
        bool is_kept = !same_string(real, target) && access(copy, F_OK) == 0;
        if (!same_string(names.at[index], "__pycache__"))
            (void)!symlink(is_kept ? copy : target, link);
        free(copy);
        free(real);
        free(target);
        free(link);
    }
    words_free(&names);
    free(original);
    return TREE_ENTER;
}

/* Every worker takes every step, and finds it done if another was first. */
static void move_to_copy(const KeptCopy *kept, const char *name) {
    Problem ignored;
    folder_make(kept->launch.dir, &ignored);
    for (int index = 0; index < kept->watched.count; index++) {
        char *copy = copy_path(kept, index);
        char *place = format_string("%s%s", kept->folder, kept->watched.at[index] + PATH_AT);
        char *parent = path_parent(place);
        if (folder_make(parent, &ignored) && link(copy, place) != 0)
            tree_copy_file(copy, place, &ignored);
        free(parent);
        free(place);
        free(copy);
    }
    tree_walk(kept->folder, link_the_rest, kept->folder);
    const char *changed = kept_copy_changed(kept);
    if (changed && is_first_to_warn(kept))
        notice("warning: %s has changed during the run; %s goes on playing the code that it started with",
               changed, name);
}

bool code_watch_look(CodeWatch *watch, const KeptCopy *kept, const char *name, bool must_look) {
    if (kept->watched.count == 0 || watch->changed)
        return false;
    int64_t started = now();
    if (!must_look && started < watch->due)
        return false;
    uint64_t stamps = 0;
    const char *touched = NULL;
    for (int index = 0; index < kept->watched.count; index++)
        if (is_touched(kept->watched.at[index])) {
            touched = kept->watched.at[index] + PATH_AT;
            stamps += stamp_now(kept->watched.at[index]);
        }
    watch->due =
        started + most_of(LOOK_INTERVAL, least_of((now() - started) * LOOKS_TAKE_ONE_IN, 5 * SECOND));
    if (!touched || stamps == watch->excused)
        return false;
    /* Even the same bytes may have been read half written, so the copy is used wherever there is one. */
    watch->changed = kept->folder ? touched : kept_copy_changed(kept);
    watch->excused = stamps;
    if (kept->folder)
        move_to_copy(kept, name);
    return watch->changed != NULL;
}

static TreeStep take_home(void *context, const char *path, const char *name, const struct stat *status) {
    const KeptCopy *kept = context;
    if (same_string(strrchr(path, '/'), "/__pycache__"))
        return TREE_SKIP;
    char *home = format_string("/%s", name);
    bool is_written = S_ISREG(status->st_mode) && !kept_copy_holds(kept, home);
    struct stat theirs;
    if (is_written && (stat(home, &theirs) != 0 || tree_modified(&theirs) < tree_modified(status))) {
        Problem problem;
        char *fresh = format_string("%s.%lld.tmp", home, (long long)getpid());
        if (!tree_copy_file(path, fresh, &problem) || rename(fresh, home) != 0)
            notice("warning: what a bot wrote to %s could not be kept", home);
        unlink(fresh);
        free(fresh);
    }
    free(home);
    return TREE_ENTER;
}

void kept_copy_remove(const KeptCopy *kept) {
    if (!kept->folder)
        return;
    tree_walk(kept->folder, take_home, (void *)kept);
    tree_remove(kept->folder);
    for (int index = 0; index < kept->watched.count; index++) {
        char *copy = copy_path(kept, index);
        unlink(copy);
        free(copy);
    }
}

void kept_copy_free(KeptCopy *kept) {
    words_free(&kept->watched);
    free(kept->folder);
    launch_free(&kept->launch);
    *kept = (KeptCopy){0};
}
