#include "referee/league/intake/keeping.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/unpack.h"
#include "referee/league/store/status.h"

#include <unistd.h>

#define MOST_KEPT_BYTES (INT64_C(1) << 30)
enum { MOST_KEPT_WHOLE = 100 };

static TreeStep add_size(void *bytes, const char *path, const char *name, const struct stat *status) {
    (void)path;
    (void)name;
    *(int64_t *)bytes += (int64_t)status->st_blocks * 512;
    return TREE_ENTER;
}

static void remove_files(const Submission *submission) {
    static const char *const parts[] = {KEPT_BOT, KEPT_LOG, KEPT_ENTRY};
    for (int index = 0; index < COUNT_OF(parts); index++) {
        char *path = path_join(submission->folder, parts[index]);
        tree_remove(path);
        free(path);
    }
}

/* So that no entrant can fill the disk. Their records stay, and so does all that plays or may yet. */
static void make_room(const Member *member, double deadline) {
    const Submission *playing = member_last_good(member, deadline);
    const Submission *next = member_next_to_examine(member, deadline);
    int64_t bytes = 0;
    for (int age = 0; age < member->submission_count && age < 2 * MOST_KEPT_WHOLE; age++) {
        const Submission *submission = member_latest(member) - age;
        if (bytes <= MOST_KEPT_BYTES && age < MOST_KEPT_WHOLE)
            tree_walk(submission->folder, add_size, &bytes);
        else if (submission != playing && submission != next)
            remove_files(submission);
    }
}

cJSON *keeping_copy(const Member *member, const LeagueFolder *folder, double deadline, Problem *problem) {
    make_room(member, deadline);
    char *draft = path_join(folder->drafts, "entry-XXXXXX");
    if (!mkdtemp(draft)) {
        file_problem(problem, "write in", folder->drafts);
        free(draft);
        return NULL;
    }
    char *entry = path_join(draft, KEPT_ENTRY);
    char *digest = entry_unpack(member->handed.path, entry, problem) ? entry_digest(entry, problem) : NULL;
    char *stamp = entry_stamp(member->handed.path, NULL);
    cJSON *copy = digest || problem->status != EXIT_HOST ? cJSON_CreateObject() : NULL;
    if (copy) {
        json_add_text(copy, digest ? "digest" : "refusal", digest ? digest : problem->message);
        json_add_text(copy, "stamp", stamp);
        json_add_text(copy, "draft", draft + strlen(folder->drafts) + 1);
        disk_sync_tree(draft);
    } else {
        tree_remove(draft);
    }
    free(stamp);
    free(digest);
    free(entry);
    free(draft);
    return copy;
}

static bool add_submission(Member *member, const Submission *record, const char *draft, const char *kept,
                           const char *terms, Problem *problem) {
    char *own = member_save(member, kept, problem);
    if (!own)
        return false;
    char *path =
        format_string("%s/%04d", own, member->submission_count ? member_latest(member)->number + 1 : 1);
    Submission added = {0};
    bool ok = submission_save(record, draft, problem) && disk_move(draft, path, problem) &&
              submission_read(&added, path, terms, problem);
    if (ok)
        APPEND(member->submissions, member->submission_count, added);
    else
        submission_free(&added);
    free(path);
    free(own);
    return ok;
}

static bool repeat_submission(Submission *latest, const char *stamp, Problem *problem) {
    if (latest->verdict == VERDICT_BAD)
        submission_reopen(latest);
    free(latest->stamp);
    latest->stamp = copy_string(stamp);
    return submission_save(latest, latest->folder, problem);
}

bool keeping_file(Member *member, const cJSON *copy, const LeagueFolder *folder, double deadline,
                  const char *terms, Problem *problem) {
    const Handed *handed = &member->handed;
    Submission *latest = member_latest(member);
    char *draft = path_join(folder->drafts, json_text(copy, "draft"));
    bool is_steady = handed->path && same_string(member->copied, handed->stamp) &&
                     same_string(member->copied, json_text(copy, "stamp"));
    Submission record = {.file_name = is_steady ? path_base(handed->path) : NULL,
                         .stamp = handed->stamp,
                         .digest = (char *)json_text(copy, "digest"),
                         .refusal = (char *)json_text(copy, "refusal"),
                         .seen = handed->seen};
    record.was_late = submission_is_late(&record, deadline);
    bool is_repeat =
        latest && same_string(latest->digest, record.digest) && same_string(latest->refusal, record.refusal);
    bool ok =
        !is_steady || (is_repeat ? repeat_submission(latest, handed->stamp, problem)
                                 : add_submission(member, &record, draft, folder->kept, terms, problem));
    tree_remove(draft);
    free(record.file_name);
    free(draft);
    return ok;
}
