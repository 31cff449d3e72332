#include "referee/league/intake/import.h"

#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/tree.h"
#include "referee/intake/download.h"
#include "referee/intake/entry.h"
#include "referee/intake/hand_in.h"
#include "referee/league/store/receipts.h"

#include <unistd.h>

/* Gives the name for their folder, which the caller frees; or NULL. */
static char *save_receipts(const LeagueFolder *folder, const HandIns *all, Problem *problem) {
    Digest whole;
    digest_start(&whole);
    bool ok = true;
    for (int index = 0; ok && index < all->count; index++) {
        char *digest = hand_in_digest(&all->at[index]);
        ok = digest ? receipt_save(folder, digest, RECEIPT_OF_IMPORT, problem)
                    : FILE_FAILED(problem, "read", all->at[index].paths.at[0]);
        digest_add(&whole, digest ? digest : "");
        free(digest);
    }
    char *digest = digest_finish(&whole);
    char *name = ok ? format_string(IMPORT_PREFIX "%.8s", digest) : NULL;
    free(digest);
    return name;
}

static bool is_among(const HandIns *all, const char *path) {
    HandIn old = hand_in_named(path, path_is_folder(path));
    bool is_there = false;
    for (int index = 0; index < all->count; index++)
        is_there |= all->at[index].lms == old.lms && (old.lms ? same_string(all->at[index].id, old.id)
                                                              : same_string(all->at[index].name, old.name));
    hand_in_free(&old);
    return is_there;
}

static void remove_replaced(const char *earlier, const HandIns *all) {
    Words names = {0};
    tree_list(&names, earlier);
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(earlier, names.at[index]);
        if (is_among(all, path))
            tree_remove(path);
        free(path);
    }
    rmdir(earlier);
    words_free(&names);
}

static bool put_in_place(const LeagueFolder *folder, const char *draft, const char *name, const HandIns *all,
                         Problem *problem) {
    char *path = path_join(folder->submissions, name);
    tree_remove(path);
    disk_sync_tree(draft);
    bool ok = disk_move(draft, path, problem);
    Words earlier = {0};
    path_glob(&earlier, folder->submissions, IMPORT_PREFIX "*");
    for (int index = 0; ok && index < earlier.count; index++) {
        char *other = path_join(folder->submissions, earlier.at[index]);
        struct stat status;
        if (!same_string(other, path) && lstat(other, &status) == 0 && S_ISDIR(status.st_mode))
            remove_replaced(other, all);
        free(other);
    }
    words_free(&earlier);
    free(path);
    return ok;
}

/* A file, or a zip or folder with a bot at its top, is one person's entry, as might come by e-mail. */
static bool copy_entries(const char *download, const char *draft, Problem *problem) {
    char *name = path_base(download);
    char *path = path_join(draft, name);
    HandIn named = hand_in_named(download, false);
    bool is_file = path_is_file(download);
    bool is_lone = is_file && (named.lms || !entry_is_archive(download));
    bool ok = is_lone || download_copy(download, draft, problem);
    Words bots = {0};
    if (ok && !is_lone && path_glob(&bots, draft, "[Bb]ot.*") && bots.count > 0 && !is_download(download)) {
        is_lone = true;
        tree_remove(draft);
    }
    if (is_lone)
        ok = is_file ? tree_copy_file(download, path, problem)
                     : folder_make(draft, problem) && download_copy(download, path, problem);
    words_free(&bots);
    hand_in_free(&named);
    free(path);
    free(name);
    return ok;
}

bool import_download(LeagueFolder *folder, const char *download, Problem *problem) {
    char *draft = format_string("%s/.flip7-import-%d", folder->submissions, (int)getpid());
    char *real = path_real(download);
    HandIns all = {0};
    bool ok = (!path_is_within(folder->top, real) ||
               BAD_INPUT(problem, "%s holds the league itself; name the download", download)) &&
              league_folder_make(folder, problem) && copy_entries(real, draft, problem);
    if (ok)
        hand_ins_list(&all, draft);
    ok = ok && (all.count > 0 || BAD_INPUT(problem, "%s holds no entries", download));
    char *name = ok ? save_receipts(folder, &all, problem) : NULL;
    ok = name && put_in_place(folder, draft, name, &all, problem);
    if (ok)
        notice("imported %d entr%s into %s/%s", all.count, all.count == 1 ? "y" : "ies", folder->submissions,
               name);
    tree_remove(draft);
    hand_ins_free(&all);
    free(name);
    free(real);
    free(draft);
    return ok || PROBLEM_IN(problem, "--import: ");
}
