#include "referee/league/intake/inbox.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"
#include "referee/league/store/status.h"
#include "referee/league/store/upload_place.h"

#include <unistd.h>

#define SETTLING_TIME (2 * SECOND)
#define SHORTEST_PAUSE (250 * MILLISECOND)
#define LONGEST_PAUSE (20 * SECOND)
enum { PAUSES_A_LOOK = 300, PAUSES_A_LOOK_WHILE_CHANGING = 10 };

typedef struct {
    Member *member;
    char *name, *path, *stamp;
    int64_t modified;
    double received; /* For an upload; else 0. */
} Found;

typedef struct {
    Found *at;
    int count;
    Words warnings;
} Look;

static Member *uploader(Members *members, const char *folder_name) {
    /* A long name is cut short in its folder's, so it can only be recognised. */
    for (int index = 0; strchr(folder_name, '~') && index < members->count; index++) {
        char *theirs = upload_folder_name(member_own_name(members->at[index]));
        bool is_theirs = same_string(theirs, folder_name);
        free(theirs);
        if (is_theirs)
            return members->at[index];
    }
    Problem ignored;
    char *owner = upload_folder_owner(folder_name);
    Member *member = owner && bot_check_name(owner, &ignored) ? members_find_or_add(members, owner) : NULL;
    free(owner);
    return member;
}

/* What a repository of submissions says about itself. */
static bool is_paperwork(const char *name) {
    static const char *const papers[] = {"README",        "README.md",      "README.txt", "LICEN[CS]E",
                                         "LICEN[CS]E.md", "LICEN[CS]E.txt", NULL};
    return name_matches(name, papers);
}

static void note_entry(Look *look, Members *members, const char *path, const char *name) {
    struct stat status;
    if (entry_is_litter(path) || is_paperwork(name) || lstat(path, &status) != 0)
        return;
    Found found = {.member = S_ISDIR(status.st_mode) ? uploader(members, name) : NULL};
    if (found.member) {
        found.path = upload_in(path);
        /* It counts from when it was received, even if the league was killed just then. */
        if (found.path && lstat(found.path, &status) == 0 && S_ISREG(status.st_mode))
            found.received = (double)status.st_ctime;
    } else {
        char *student = entry_student(path, S_ISDIR(status.st_mode));
        found.member = members_find_or_add(members, student);
        found.path = copy_string(path);
        free(student);
    }
    char *stamp = found.path && !found.member->is_house ? entry_stamp(found.path, &found.modified) : NULL;
    if (found.member->is_house)
        words_adopt(&look->warnings,
                    format_string("submissions/%s is passed over, since the name of the house bot %s is "
                                  "reserved; rename it",
                                  name, found.member->name));
    if (!stamp) {
        free(found.path);
        return;
    }
    /* A wrong clock must not make an entry the newest for ever. */
    if (found.modified / SECOND > (int64_t)date_now() + 60)
        found.modified = (int64_t)status.st_ctime * SECOND;
    found.name = copy_string(name);
    found.stamp = stamp;
    APPEND(look->at, look->count, found);
}

/* By member, and then the newest first. Course sites number a student's later files higher. */
static int compare_found(const void *left_found, const void *right_found) {
    const Found *left = left_found;
    const Found *right = right_found;
    if (left->member != right->member)
        return strcmp(left->member->key, right->member->key);
    if (left->modified != right->modified)
        return left->modified < right->modified ? 1 : -1;
    size_t left_length = strlen(left->name);
    size_t right_length = strlen(right->name);
    return left_length != right_length ? (left_length < right_length ? 1 : -1)
                                       : strcmp(right->name, left->name);
}

static char *describe_clash(const Found *claims, int count) {
    if (count < 2)
        return NULL;
    Text clash = {0};
    text_printf(&clash, "%d entries clash over the name %s: the newest, %s, counts, and not %s", count,
                member_own_name(claims->member), claims->name, claims[1].name);
    if (count > 2)
        text_printf(&clash, " or %d other%s", count - 2, plural(count - 2));
    return text_take(&clash);
}

/* `claims` are the entries that claim the member's name. */
static bool update(Member *member, const Found *claims, int count, bool is_first_look) {
    Handed *handed = &member->handed;
    const char *path = count ? claims->path : NULL;
    const char *stamp = count ? claims->stamp : NULL;
    bool was_settled = handed->is_settled;
    bool has_changed = !same_string(path, handed->path) || !same_string(stamp, handed->stamp);
    free(handed->clash);
    if (has_changed) {
        free(handed->path);
        free(handed->stamp);
        *handed = (Handed){.path = path ? copy_string(path) : NULL,
                           .stamp = stamp ? copy_string(stamp) : NULL,
                           .changed_at = now(),
                           .seen = count && claims->received ? claims->received : date_now()};
    }
    handed->clash = describe_clash(claims, count);
    handed->is_settled = now() - handed->changed_at >= SETTLING_TIME || !handed->changed_at ||
                         (path && (claims->received || !member_has_new_entry(member)));
    /* An entry that is being replaced may be gone for a moment, and its last good version plays on. One that
     * is there at the start must have its link before the first client comes. */
    if (handed->is_settled || is_first_look)
        member->has_entry = path != NULL;
    return was_settled != handed->is_settled || (has_changed && handed->is_settled);
}

static bool update_all(Look *look, Members *members, bool is_first_look) {
    bool has_changed = false;
    if (look->count > 1)
        qsort(look->at, (size_t)look->count, sizeof *look->at, compare_found);
    for (int index = 0, first = 0; index < members->count; index++) {
        Member *member = members->at[index];
        int count = 0;
        while (first + count < look->count && look->at[first + count].member == member)
            count++;
        has_changed |= update(member, count ? &look->at[first] : NULL, count, is_first_look);
        if (member->handed.clash)
            words_add(&look->warnings, member->handed.clash);
        first += count;
    }
    return has_changed;
}

/* A file with a slip in its name would leave its author "missing" on the grade sheet. */
static void warn_of_unlisted(Look *look, const Members *members) {
    bool has_list = false;
    for (int index = 0; index < members->count; index++)
        has_list |= members->at[index]->listed_name != NULL;
    for (int index = 0; has_list && index < look->count; index++) {
        const Found *found = &look->at[index];
        if (!found->member->listed_name)
            words_adopt(&look->warnings,
                        format_string("submissions/%s is entered as %s, who is not in entrants.csv; if it "
                                      "belongs to somebody who is, rename it",
                                      found->name, found->member->name));
    }
}

static void look_at(Look *look, const char *submissions, Members *members) {
    Words names = {0};
    tree_list(&names, submissions);
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(submissions, names.at[index]);
        note_entry(look, members, path, names.at[index]);
        free(path);
    }
    words_free(&names);
}

static void finish_look(Inbox *inbox, Look *look) {
    for (int index = 0; index < look->warnings.count; index++)
        if (words_find(&inbox->warnings, look->warnings.at[index]) < 0)
            notice("warning: %s", look->warnings.at[index]);
    words_free(&inbox->warnings);
    inbox->warnings = look->warnings;
    for (int index = 0; index < look->count; index++) {
        free(look->at[index].name);
        free(look->at[index].path);
        free(look->at[index].stamp);
    }
    free(look->at);
}

bool inbox_look(Inbox *inbox, const char *submissions, Members *members, bool at_once) {
    uint64_t folder_stamp = disk_stamp(submissions);
    if (!at_once && now() < inbox->next_look && folder_stamp == inbox->folder_stamp)
        return false;
    clock_t began = clock();
    Look look = {0};
    bool has_changed = false;
    if (access(submissions, R_OK | X_OK) == 0) {
        look_at(&look, submissions, members);
        has_changed = update_all(&look, members, !inbox->has_looked);
        warn_of_unlisted(&look, members);
        inbox->has_looked = true;
    } else {
        words_adopt(&look.warnings,
                    format_string("%s cannot be read, so nothing new is taken in", submissions));
    }
    finish_look(inbox, &look);
    int pauses = PAUSES_A_LOOK;
    for (int index = 0; index < members->count; index++)
        pauses = members->at[index]->handed.is_settled ? pauses : PAUSES_A_LOOK_WHILE_CHANGING;
    int64_t cost = (int64_t)(clock() - began) * (SECOND / CLOCKS_PER_SEC);
    inbox->next_look = now() + most_of(SHORTEST_PAUSE, least_of(pauses * cost, LONGEST_PAUSE));
    inbox->folder_stamp = folder_stamp;
    return has_changed;
}
