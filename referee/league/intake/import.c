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
        SCOPED char *digest = hand_in_digest(&all->at[index]);
        ok = digest ? receipt_save(folder, digest, RECEIPT_OF_IMPORT, problem)
                    : FILE_FAILED(problem, "read", all->at[index].paths.at[0]);
        digest_add(&whole, digest ? digest : "");
    }
    SCOPED char *digest = digest_finish(&whole);
    return ok ? format_string(IMPORT_PREFIX "%.8s", digest) : NULL;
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
    SCOPED_WORDS names = {0};
    tree_list(&names, earlier);
    for (int index = 0; index < names.count; index++) {
        Path path = path_in(earlier, names.at[index]);
        if (is_among(all, path.text))
            tree_remove(path.text);
    }
    rmdir(earlier);
}

static bool put_in_place(const LeagueFolder *folder, const char *draft, const char *name, const HandIns *all,
                         Problem *problem) {
    Path path = path_in(folder->submissions, name);
    tree_remove(path.text);
    disk_sync_tree(draft);
    if (!disk_move(draft, path.text, problem))
        return false;
    SCOPED_WORDS earlier = {0};
    path_glob(&earlier, folder->submissions, IMPORT_PREFIX "*");
    for (int index = 0; index < earlier.count; index++) {
        Path other = path_in(folder->submissions, earlier.at[index]);
        struct stat status;
        if (!same_string(earlier.at[index], name) && lstat(other.text, &status) == 0 &&
            S_ISDIR(status.st_mode))
            remove_replaced(other.text, all);
    }
    return true;
}

/* A file, or a zip or folder with a bot at its top, is one person's entry, as might come by e-mail. */
static bool copy_entries(const char *download, const char *draft, Problem *problem) {
    Path path = path_in(draft, strrchr(download, '/') + 1);
    HandIn named = hand_in_named(download, false);
    bool is_file = path_is_file(download);
    bool is_lone = is_file && (named.lms || !entry_is_archive(download));
    bool ok = is_lone || download_copy(download, draft, problem);
    SCOPED_WORDS bots = {0};
    if (ok && !is_lone && path_glob(&bots, draft, "[Bb]ot.*") && bots.count > 0 && !is_download(download)) {
        is_lone = true;
        tree_remove(draft);
    }
    if (is_lone)
        ok = is_file ? tree_copy_file(download, path.text, problem)
                     : folder_make(draft, problem) && download_copy(download, path.text, problem);
    hand_in_free(&named);
    return ok;
}

bool import_download(LeagueFolder *folder, const char *download, Problem *problem) {
    SCOPED char *draft = format_string("%s/.flip7-import-%d", folder->submissions, (int)getpid());
    SCOPED char *real = path_real(download);
    HandIns all = {0};
    bool ok = (!path_is_within(folder->top, real) ||
               BAD_INPUT(problem, "%s holds the league itself; name the download", download)) &&
              league_folder_make(folder, problem) && copy_entries(real, draft, problem);
    if (ok)
        hand_ins_list(&all, draft);
    ok = ok && (all.count > 0 || BAD_INPUT(problem, "%s holds no entries", download));
    SCOPED char *name = ok ? save_receipts(folder, &all, problem) : NULL;
    ok = name && put_in_place(folder, draft, name, &all, problem);
    if (ok)
        notice("imported %d entr%s into %s/%s", all.count, all.count == 1 ? "y" : "ies", folder->submissions,
               name);
    tree_remove(draft);
    hand_ins_free(&all);
    return ok || PROBLEM_IN(problem, "--import: ");
}
