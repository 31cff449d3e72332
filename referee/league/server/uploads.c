#include "referee/league/server/uploads.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"
#include "referee/intake/hand_in.h"
#include "referee/league/store/receipts.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

Allowance *allowance_find(Allowance **list, const char *key, bool is_for_trials) {
    while (*list && !(same_string((*list)->key, key) && (*list)->is_for_trials == is_for_trials))
        list = &(*list)->next;
    if (!*list) {
        *list = allocate(1, sizeof **list);
        **list = (Allowance){copy_string(key), is_for_trials, .repaid_at = now()};
    }
    return *list;
}

int allowance_wait(const Allowance *allowance) {
    int64_t wait = allowance->repaid_at - now() - SECOND * SECONDS_AN_UPLOAD * (UPLOADS_IN_A_ROW - 1);
    return wait > 0 ? (int)(wait / SECOND) + 1 : allowance->open >= UPLOADS_AT_ONCE;
}

Upload *upload_begin(Allowance *allowance, const LeagueFolder *folder, const char *asked_name) {
    Upload *upload = allocate(1, sizeof *upload);
    *upload =
        (Upload){allowance, upload_file_name(asked_name), .draft = path_in(folder->drafts, "upload-XXXXXX")};
    allowance->open++;
    upload->descriptor = mkstemp(upload->draft.text);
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
static bool move_into(const Upload *upload, const char *own, Problem *problem) {
    Path path = path_in(own, upload->file_name);
    Path nearby = path_in(own, ".draft");
    if (disk_move(upload->draft.text, path.text, problem))
        return true;
    unlink(nearby.text);
    bool ok = tree_copy_file(upload->draft.text, nearby.text, problem);
    disk_sync_path(nearby.text);
    return ok && disk_move(nearby.text, path.text, problem);
}

static bool save_receipt(const Upload *upload, const LeagueFolder *folder, Problem *problem) {
    HandIn files = {.name = upload->allowance->key,
                    .label = upload->file_name,
                    .paths = {(char *[]){(char *)upload->draft.text}, 1},
                    .own_names = {(char *[]){upload->file_name}, 1}};
    SCOPED char *digest = hand_in_digest(&files);
    return digest ? receipt_save(folder, digest, RECEIPT_OF_UPLOAD, problem)
                  : FILE_FAILED(problem, "read", upload->draft.text);
}

static bool put_among_submissions(const Upload *upload, const LeagueFolder *folder, Problem *problem) {
    Path own = upload_folder(folder, upload->allowance->key);
    struct stat status;
    bool ok = folder_make(own.text, problem) &&
              ((lstat(own.text, &status) == 0 && S_ISDIR(status.st_mode)) ||
               BAD_INPUT(problem, "%s is a link; remove it", own.text)) &&
              save_receipt(upload, folder, problem) && move_into(upload, own.text, problem);
    if (ok) {
        disk_sync_path(folder->submissions);
        league_folder_sweep(own.text, &(Words){(char *[]){path_in(own.text, upload->file_name).text}, 1});
    }
    return ok;
}

/* It takes the place of one that still waits. The league may take either away at any moment. */
static bool put_among_trials(const Upload *upload, const LeagueFolder *folder, Problem *problem) {
    Path waiting = own_path(folder->trials, upload->allowance->key, TRIAL_WAITING);
    Path fresh = own_path(folder->trials, upload->allowance->key, "fresh");
    Path old = own_path(folder->trials, upload->allowance->key, "replaced");
    tree_remove(fresh.text);
    if (!folder_make(fresh.text, problem) || !move_into(upload, fresh.text, problem))
        return false;
    rename(waiting.text, old.text);
    bool ok = disk_move(fresh.text, waiting.text, problem);
    tree_remove(old.text);
    return ok;
}

bool upload_hand_in(Upload *upload, const LeagueFolder *folder, Problem *problem) {
    Allowance *allowance = upload->allowance;
    allowance->repaid_at = most_of(allowance->repaid_at, now()) + SECOND * SECONDS_AN_UPLOAD;
    /* The kernel's own time for a write is too coarse to tell which of two uploads came last. */
    struct timespec times[2];
    clock_gettime(CLOCK_REALTIME, &times[0]);
    times[1] = times[0];
    errno = upload->error;
    if (upload->error || futimens(upload->descriptor, times) != 0 || !disk_sync(upload->descriptor))
        return FILE_FAILED(problem, "write in", folder->drafts);
    return (allowance->is_for_trials ? put_among_trials : put_among_submissions)(upload, folder, problem);
}

void upload_end(Upload *upload) {
    upload->allowance->open--;
    if (upload->descriptor >= 0) {
        close(upload->descriptor);
        unlink(upload->draft.text);
    }
    free(upload->file_name);
    free(upload);
}
