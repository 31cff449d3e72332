#include "referee/league/server/uploads.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"
#include "referee/intake/hand_in.h"
#include "referee/league/store/names.h"
#include "referee/league/store/receipts.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static int find_allowance(Allowances *allowances, const char *entrant) {
    char *key = name_key(entrant);
    for (int index = 0; index < allowances->count; index++)
        if (same_string(allowances->at[index].key, key)) {
            free(key);
            return index;
        }
    APPEND(allowances->at, allowances->count, ((Allowance){.key = key, .repaid_at = now()}));
    return allowances->count - 1;
}

int upload_wait(Allowances *allowances, const char *entrant) {
    int index = find_allowance(allowances, entrant);
    const Allowance *allowance = &allowances->at[index];
    int64_t wait = allowance->repaid_at - now() - SECOND * SECONDS_AN_UPLOAD * (UPLOADS_IN_A_ROW - 1);
    return wait > 0 ? (int)(wait / SECOND) + 1 : allowance->open >= UPLOADS_AT_ONCE;
}

Upload *upload_begin(Allowances *allowances, const LeagueFolder *folder, const char *entrant,
                     const char *asked_name) {
    Upload *upload = allocate(1, sizeof *upload);
    *upload = (Upload){.allowances = allowances,
                       .allowance = find_allowance(allowances, entrant),
                       .entrant = copy_string(entrant),
                       .file_name = upload_file_name(asked_name),
                       .draft = path_join(folder->drafts, "upload-XXXXXX")};
    allowances->at[upload->allowance].open++;
    upload->descriptor = mkstemp(upload->draft);
    upload->error = upload->descriptor < 0 ? errno : 0;
    return upload;
}

void upload_add(Upload *upload, const char *bytes, size_t length) {
    if (!upload->error && !file_write_all(upload->descriptor, bytes, length))
        upload->error = errno;
    upload->bytes += (int64_t)length;
}

/* submissions/ may be on another disk than the drafts. Then the upload is copied there under a hidden name.
 */
static bool move_into(const Upload *upload, const char *own, const char *path, Problem *problem) {
    if (disk_move(upload->draft, path, problem))
        return true;
    char *nearby = path_join(own, ".draft");
    unlink(nearby);
    bool ok = tree_copy_file(upload->draft, nearby, problem);
    disk_sync_path(nearby);
    ok = ok && disk_move(nearby, path, problem);
    free(nearby);
    return ok;
}

static void remove_all_but(const char *folder, const char *spared) {
    Words names = {0};
    tree_list(&names, folder);
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(folder, names.at[index]);
        if (!same_name(names.at[index], spared)) /* On some disks, Bot.py is bot.py. */
            tree_remove(path);
        free(path);
    }
    words_free(&names);
}

static bool save_receipt(const Upload *upload, const LeagueFolder *folder, Problem *problem) {
    HandIn files = {.name = upload->entrant,
                    .label = upload->file_name,
                    .paths = {(char *[]){upload->draft}, 1},
                    .own_names = {(char *[]){upload->file_name}, 1}};
    char *digest = hand_in_digest(&files);
    bool ok = digest ? receipt_save(folder, digest, RECEIPT_OF_UPLOAD, problem)
                     : FILE_FAILED(problem, "read", upload->draft);
    free(digest);
    return ok;
}

static bool put_among_submissions(const Upload *upload, const LeagueFolder *folder, Problem *problem) {
    char *name = upload_folder_name(upload->entrant);
    char *own = path_join(folder->submissions, name);
    char *path = path_join(own, upload->file_name);
    struct stat status;
    bool ok = folder_make(own, problem) &&
              ((lstat(own, &status) == 0 && S_ISDIR(status.st_mode)) ||
               BAD_INPUT(problem, "%s is a link; remove it", own)) &&
              save_receipt(upload, folder, problem) && move_into(upload, own, path, problem);
    if (ok) {
        disk_sync_path(folder->submissions);
        remove_all_but(own, upload->file_name);
    }
    free(path);
    free(own);
    free(name);
    return ok;
}

/* It takes the place of one that still waits. The league may take either away at any moment. */
static bool put_among_trials(const Upload *upload, const LeagueFolder *folder, Problem *problem) {
    char *waiting = trial_path(folder, upload->entrant, TRIAL_WAITING);
    char *fresh = trial_path(folder, upload->entrant, "fresh");
    char *old = trial_path(folder, upload->entrant, "replaced");
    char *path = path_join(fresh, upload->file_name);
    tree_remove(fresh);
    bool ok = folder_make(fresh, problem) && disk_move(upload->draft, path, problem);
    if (ok)
        rename(waiting, old);
    ok = ok && disk_move(fresh, waiting, problem);
    tree_remove(old);
    free(path);
    free(old);
    free(fresh);
    free(waiting);
    return ok;
}

bool upload_hand_in(Upload *upload, const LeagueFolder *folder, Problem *problem) {
    Allowance *allowance = &upload->allowances->at[upload->allowance];
    allowance->repaid_at = most_of(allowance->repaid_at, now()) + SECOND * SECONDS_AN_UPLOAD;
    /* The kernel's own time for a write is too coarse to tell which of two uploads came last. */
    struct timespec times[2];
    clock_gettime(CLOCK_REALTIME, &times[0]);
    times[1] = times[0];
    errno = upload->error;
    if (upload->error || futimens(upload->descriptor, times) != 0 || !disk_sync(upload->descriptor))
        return FILE_FAILED(problem, "write in", folder->drafts);
    return (upload->allowances->are_for_trials ? put_among_trials : put_among_submissions)(upload, folder,
                                                                                           problem);
}

void upload_end(Upload *upload) {
    upload->allowances->at[upload->allowance].open--;
    if (upload->descriptor >= 0) {
        close(upload->descriptor);
        unlink(upload->draft);
    }
    free(upload->entrant);
    free(upload->file_name);
    free(upload->draft);
    free(upload);
}
