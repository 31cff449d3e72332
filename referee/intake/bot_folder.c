#include "referee/intake/bot_folder.h"

#include "referee/base/cache.h"
#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/download.h"
#include "referee/intake/language.h"
#include "referee/intake/neighbours.h"
#include "referee/intake/recognise.h"
#include "referee/intake/tidy.h"
#include "referee/intake/unpack.h"

#include <unistd.h>

enum { UNPACKING_MS = 600000 };

bool bot_folder_is_needed(const char *path) {
    const Language *language = language_handed_in(path);
    FileStart start = file_start(path);
    bool runs_itself = starts_with(start.text, "#!") && !strchr(start.text, '\r') && access(path, X_OK) == 0;
    return path_is_file(path) && !runs_itself &&
           (language ? language->is_compiled || tidy_is_needed(path) : entry_is_archive(path));
}

static bool is_fit_as_it_is(const char *folder) {
    Problem ignored;
    SCOPED char *description = entry_description(folder);
    SCOPED char *file = description ? NULL : recognise_main_file(folder, &ignored);
    if (!file)
        return true;
    const Language *language = language_handed_in(file);
    SCOPED_WORDS names = {0};
    entry_list(&names, folder);
    bool runs = !language || !(language->is_compiled || language->id == LANGUAGE_JAVA);
    for (int index = 0; runs && index < names.count; index++) {
        SCOPED char *path = path_join(folder, names.at[index]);
        if (language ? language_handed_in(path) == language : same_string(names.at[index], file))
            runs = !tidy_is_needed(path) && (language || access(path, X_OK) == 0);
    }
    return runs;
}

/* Whether the path lies in one of `withheld` that the source itself does not. */
static bool is_withheld(const char *path, const char *source, const Words *withheld) {
    SCOPED char *real = path_real(path);
    for (int index = 0; index < withheld->count; index++)
        if (path_is_within(real, withheld->at[index]) && !path_is_within(source, withheld->at[index]))
            return true;
    return false;
}

/* A source file brings along the neighbours that lie in its own folder or below. */
static bool find_sources(Words *paths, const char *source, const Words *withheld, Problem *problem) {
    SCOPED char *folder = path_parent(source);
    SCOPED_WORDS rivals = {0};
    words_add(&rivals, source);
    words_extend(&rivals, withheld, 0);
    Neighbours neighbours = {.dir = folder, .rivals = &rivals};
    neighbours_add_named(&neighbours, source);
    neighbours_follow(&neighbours);
    for (int index = 0; index < neighbours.found.count; index++) {
        const char *path = neighbours.found.at[index];
        if (path_is_within(path, folder) && path_is_file(path) && !has_extension(path, "/bot.json") &&
            !is_withheld(path, source, withheld))
            words_add(paths, path);
    }
    bool ok =
        neighbours.found.count <= MOST_NEIGHBOURS ||
        BAD_INPUT(problem, "it mentions more than %d files; give it a folder of its own", MOST_NEIGHBOURS);
    neighbours_free(&neighbours);
    return ok;
}

static bool copy_sources(const Words *paths, const char *copy, Problem *problem) {
    size_t folder_length = (size_t)(strrchr(paths->at[0], '/') - paths->at[0]);
    bool ok = true;
    for (int index = 0; ok && index < paths->count; index++) {
        SCOPED char *target = format_string("%s%s", copy, paths->at[index] + folder_length);
        ok = tree_copy_file(paths->at[index], target, problem);
    }
    return ok && tidy_folder(copy, problem);
}

/* It changes whenever a copy would. */
static char *name_in_cache(const char *entry, const Words *sources, bool is_download) {
    Digest digest;
    digest_start(&digest);
    SCOPED char *stamp = entry_stamp(entry, NULL);
    digest_add(&digest, PACKAGE_VERSION);
    digest_add(&digest, entry);
    digest_add(&digest, stamp ? stamp : "");
    for (int index = 0; index < sources->count; index++) {
        digest_add(&digest, sources->at[index]);
        digest_add_number(&digest, (long long)disk_stamp(sources->at[index]));
    }
    SCOPED char *hex = digest_finish(&digest);
    return format_string("%s-%s", is_download ? "download" : "entry", hex);
}

/* What to copy into the cache: `sources` if there are any, or else a person's files, a download or an entry.
 */
typedef struct {
    const char *entry;
    Words sources;
    const HandIn *files;
    bool is_download;
} Unpackable;

static bool fill(const Unpackable *what, const char *copy, Problem *problem) {
    if (what->files)
        return hand_in_unpack(what->files, copy, problem);
    if (what->is_download)
        return download_copy(what->entry, copy, problem);
    return what->sources.count ? copy_sources(&what->sources, copy, problem)
                               : entry_unpack(what->entry, copy, problem);
}

/* Sets `top` to the copy. */
static bool unpack(char **top, const Unpackable *what, Problem *problem) {
    if (!cache_open(problem))
        return false;
    SCOPED char *name =
        name_in_cache(what->entry, what->files ? &what->files->paths : &what->sources, what->is_download);
    SCOPED char *kept = cache_path(name);
    SCOPED char *copy = path_join(kept, "files");
    bool ok = cache_hold(name, UNPACKING_MS, problem);
    if (ok && !cache_is_sealed(copy)) {
        tree_remove(kept);
        ok = folder_make(kept, problem) && fill(what, copy, problem) && cache_seal(copy, problem);
        if (!ok)
            tree_remove(kept);
    }
    cache_release(name);
    *top = ok ? copy_string(copy) : NULL;
    return ok;
}

bool bot_folder_list_download(HandIns *all, const char *download, Problem *problem) {
    SCOPED char *unpacked = NULL;
    bool is_zip = path_is_file(download);
    bool ok = !is_zip || unpack(&unpacked, &(Unpackable){download, .is_download = true}, problem);
    if (ok)
        hand_ins_list(all, is_zip ? unpacked : download);
    return ok;
}

static bool open_in_download(BotFolder *folder, const char *entry, Problem *problem) {
    SCOPED char *download = path_parent(entry);
    HandIns all = {0};
    bool ok = bot_folder_list_download(&all, download, problem);
    int found = 0;
    while (found < all.count && !same_string(all.at[found].label, strrchr(entry, '/') + 1))
        found++;
    ok = folder->is_unpacked = ok && (found < all.count || BAD_INPUT(problem, "%s is gone", entry)) &&
                               unpack(&folder->top, &(Unpackable){entry, .files = &all.at[found]}, problem);
    folder->dir = ok ? entry_inner_folder(folder->top) : NULL;
    hand_ins_free(&all);
    return ok;
}

bool bot_folder_open(BotFolder *folder, const char *entry, const Words *withheld, Problem *problem) {
    SCOPED_WORDS sources = {0};
    *folder = (BotFolder){0};
    if (access(entry, F_OK) != 0)
        return open_in_download(folder, entry, problem);
    bool ok = true;
    if (path_is_folder(entry)) {
        SCOPED char *archive = entry_sole_archive(entry);
        folder->home = archive ? NULL : entry_inner_folder(entry);
        folder->top = folder->home && is_fit_as_it_is(folder->home) ? copy_string(entry) : NULL;
    } else if (!entry_is_archive(entry)) {
        folder->home = path_parent(entry);
        folder->main_file = tidy_name(strrchr(entry, '/') + 1);
        ok = find_sources(&sources, entry, withheld, problem);
    }
    if (ok && !folder->top)
        ok = folder->is_unpacked = unpack(&folder->top, &(Unpackable){entry, .sources = sources}, problem);
    folder->dir = ok ? entry_inner_folder(folder->top) : NULL;
    return ok;
}
