#include "referee/league/store/member.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/league/store/names.h"

#define RECORD "entrant.json"

/* Where that key is, or belongs. */
static int place_of(const Members *members, const char *key) {
    int low = 0;
    for (int high = members->count; low < high;) {
        int middle = (low + high) / 2;
        if (strcmp(members->at[middle]->key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Member *members_find(const Members *members, const char *name) {
    char *key = name_key(name);
    int place = place_of(members, key);
    bool is_there = place < members->count && same_string(members->at[place]->key, key);
    free(key);
    return is_there ? members->at[place] : NULL;
}

Member *members_find_or_add(Members *members, const char *name) {
    Member *member = members_find(members, name);
    if (member)
        return member;
    member = allocate(1, sizeof *member);
    *member = (Member){.key = name_key(name), .name = copy_string(name)};
    int place = place_of(members, member->key);
    APPEND(members->at, members->count, member);
    memmove(members->at + place + 1, members->at + place,
            (size_t)(members->count - 1 - place) * sizeof(Member *));
    return members->at[place] = member;
}

static int compare_submissions(const void *left, const void *right) {
    return ((const Submission *)left)->number - ((const Submission *)right)->number;
}

static bool load_submissions(Member *member, const char *folder, const char *terms, Problem *problem) {
    Words names = {0};
    bool ok = true;
    tree_list(&names, folder);
    for (int index = 0; ok && index < names.count; index++) {
        const char *name = names.at[index];
        if (name[strspn(name, "0123456789")] || strlen(name) > 9)
            continue;
        char *path = path_join(folder, name);
        APPEND(member->submissions, member->submission_count, (Submission){0});
        ok = submission_read(member_latest(member), path, terms, problem) ||
             PROBLEM_IN(
                 problem,
                 "a kept submission cannot be read; put it back from a backup, or move its folder away: ");
        free(path);
    }
    if (member->submission_count > 1)
        qsort(member->submissions, (size_t)member->submission_count, sizeof(Submission), compare_submissions);
    words_free(&names);
    return ok;
}

/* Without `terms` it reads no submission. */
static bool load_member(Members *members, const char *folder, const char *terms, Problem *problem) {
    char *path = path_join(folder, RECORD);
    /* A kill can come between making the folder and writing in it. */
    bool is_there = path_is_file(path);
    cJSON *record = is_there ? disk_load_json(path, problem) : NULL;
    const char *name = json_text(record, "name");
    const char *alias = json_text(record, "alias");
    bool ok = !is_there || (record && kept_format_is_known(record, path, problem) &&
                            (name || BAD_INPUT(problem, "%s is damaged: it has no name", path)));
    if (ok && name && !members_find(members, name)) {
        Member *member = members_find_or_add(members, name);
        member->alias = alias ? copy_string(alias) : NULL;
        ok = !terms || load_submissions(member, folder, terms, problem);
    }
    cJSON_Delete(record);
    free(path);
    return ok;
}

bool members_load(Members *members, const char *kept, const char *terms, Problem *problem) {
    Words names = {0};
    bool ok = true;
    tree_list(&names, kept);
    for (int index = 0; ok && index < names.count; index++) {
        char *folder = path_join(kept, names.at[index]);
        ok = load_member(members, folder, terms, problem);
        free(folder);
    }
    words_free(&names);
    return ok;
}

bool members_load_names(Members *members, const char *kept, Problem *problem) {
    return members_load(members, kept, NULL, problem);
}

char *member_save(const Member *member, const char *kept, Problem *problem) {
    char *name = name_folder(member->name);
    char *folder = path_join(kept, name);
    char *path = path_join(folder, RECORD);
    bool is_new = !path_is_file(path);
    bool ok = folder_make(folder, problem);
    if (ok) {
        cJSON *record = cJSON_CreateObject();
        cJSON_AddNumberToObject(record, "format", KEPT_FORMAT);
        json_add_text(record, "name", member->name);
        json_add_text(record, "alias", member->alias);
        ok = disk_save_json(path, record, SAVE_FOR_GOOD, problem);
    }
    if (is_new)
        disk_sync_path(kept);
    free(path);
    free(name);
    if (!ok)
        free(folder);
    return ok ? folder : NULL;
}

bool members_list(Members *members, const ClassList *list, const char *kept, Problem *problem) {
    bool ok = true;
    for (int index = 0; index < members->count; index++) {
        free(members->at[index]->listed_name);
        members->at[index]->listed_name = NULL;
    }
    for (int index = 0; index < list->names.count; index++) {
        Member *member = members_find_or_add(members, list->names.at[index]);
        const char *alias = list->aliases.at[index][0] ? list->aliases.at[index] : NULL;
        member->listed_name = copy_string(list->names.at[index]);
        if (same_string(alias, member->alias))
            continue;
        free(member->alias);
        member->alias = alias ? copy_string(alias) : NULL;
        char *folder = ok && member->submission_count ? member_save(member, kept, problem) : NULL;
        ok = ok && (folder || !member->submission_count);
        free(folder);
    }
    return ok;
}

void members_name_for_public(Members *members) {
    Words taken = {0};
    /* The class list has no clash within itself, so its names go first, and any other gives way. */
    for (int pass = 0; pass < 2; pass++)
        for (int index = 0; index < members->count; index++) {
            Member *member = members->at[index];
            if ((member->is_house || member->listed_name) != (pass == 0))
                continue;
            const char *wanted = member->alias ? member->alias : member_own_name(member);
            char *key = NULL;
            for (int copy = 1; !key || words_find(&taken, key) >= 0; copy++) {
                free(member->public_name);
                free(key);
                member->public_name =
                    copy == 1 ? copy_string(wanted) : format_string("%s (%d)", wanted, copy);
                key = name_key(member->public_name);
            }
            words_adopt(&taken, key);
        }
    words_free(&taken);
}

const char *members_public_name(const Members *members, const char *name) {
    const Member *member = members_find(members, name);
    return member ? member->public_name : NULL;
}

Submission *member_submission(const Member *member, int number) {
    for (int index = member->submission_count - 1; index >= 0; index--)
        if (member->submissions[index].number == number)
            return &member->submissions[index];
    return NULL;
}

static void member_free(Member *member) {
    task_end(&member->task);
    for (int index = 0; index < member->submission_count; index++)
        submission_free(&member->submissions[index]);
    char *owned[] = {member->key,         member->name,         member->listed_name,
                     member->alias,       member->public_name,  member->copied,
                     member->handed.path, member->handed.stamp, member->handed.clash};
    for (int index = 0; index < COUNT_OF(owned); index++)
        free(owned[index]);
    free(member->submissions);
    free(member);
}

void members_free(Members *members) {
    for (int index = 0; index < members->count; index++)
        task_cancel(&members->at[index]->task);
    for (int index = 0; index < members->count; index++)
        member_free(members->at[index]);
    free(members->at);
    *members = (Members){0};
}
