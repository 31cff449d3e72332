#include "referee/league/intake/inbox.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/intake/download.h"
#include "referee/intake/entry.h"
#include "referee/league/store/receipts.h"

#include <sys/stat.h>
#include <unistd.h>

#define SETTLING_TIME (2 * SECOND)
#define SHORTEST_PAUSE (250 * MILLISECOND)
#define LONGEST_PAUSE (20 * SECOND)
enum { PAUSES_A_LOOK = 300, PAUSES_A_LOOK_WHILE_CHANGING = 10 };

typedef struct {
    EntrySource *at;
    int count;
} Sources;

typedef struct {
    Inbox *inbox;
    const LeagueFolder *folder;
    Entrants *entrants;
    Sources found;  /* With their owners. */
    Words unpacked; /* The folders of work/downloads/ that are in use. */
    Words warnings;
} Look;

/* Takes over the files. `within` is the folder or download that holds them, or NULL. */
static EntrySource *add_source(Sources *sources, HandIn *files, const char *within) {
    EntrySource source = {.files = *files, .place = path_join(within, files->label), .seen = date_now()};
    *files = (HandIn){0};
    source.stamp = hand_in_stamp(&source.files, &source.modified);
    if (source.files.time)
        source.modified = (int64_t)source.files.time * SECOND;
    if (!source.stamp) {
        entry_source_free(&source);
        return NULL;
    }
    APPEND(sources->at, sources->count, source);
    return &sources->at[sources->count - 1];
}

static void give_to_owners(Look *look, Sources *sources) {
    for (int index = sources->count - 1; index >= 0; index--) {
        const HandIn *files = &sources->at[index].files;
        if (files->lms == LMS_CANVAS && same_string(files->id, look->entrants->list.test_id)) {
            entry_source_free(&sources->at[index]);
            sources->at[index] = sources->at[--sources->count];
        }
    }
    entrants_find_owners(look->entrants, sources->at, sources->count);
    for (int index = 0; index < sources->count; index++) {
        EntrySource *source = &sources->at[index];
        if (source->owner->is_house) {
            words_adopt(&look->warnings,
                        format_string("submissions/%s is passed over, since the name of the house bot %s is "
                                      "reserved; rename it",
                                      source->place, source->owner->name));
            entry_source_free(source);
        } else {
            APPEND(look->found.at, look->found.count, *source);
        }
    }
    free(sources->at);
}

static char *uploader(const Look *look, const HandIn *folder) {
    /* A long key is cut short in its folder's name, so it can only be recognised. */
    for (int index = 0; strchr(folder->label, '~') && index < look->entrants->count; index++)
        if (same_string(upload_folder(look->folder, look->entrants->at[index]->key).text,
                        folder->paths.at[0]))
            return copy_string(look->entrants->at[index]->key);
    Problem ignored;
    char *key = upload_folder_owner(folder->label);
    if (key && bot_check_name(key, &ignored))
        return key;
    free(key);
    return NULL;
}

/* A kill can leave two files in the folder. */
static void add_uploads(Sources *sources, const HandIn *folder, const char *key) {
    SCOPED_WORDS names = {0};
    entry_list(&names, folder->paths.at[0]);
    for (int index = 0; index < names.count; index++) {
        Path path = path_in(folder->paths.at[0], names.at[index]);
        HandIn files = hand_in_plain(path.text, path_is_folder(path.text));
        replace_string(&files.name, key);
        EntrySource *source = add_source(sources, &files, folder->label);
        if (source) {
            source->is_upload = true;
            source->is_whole = path_is_file(path.text);
        }
    }
}

static void add_download(Look *look, const char *folder, const char *name) {
    HandIns all = {0};
    Sources sources = {0};
    hand_ins_list(&all, folder);
    for (int index = 0; index < all.count; index++) {
        EntrySource *source = add_source(&sources, &all.at[index], name);
        if (source)
            source->is_whole = starts_with(name, IMPORT_PREFIX);
    }
    hand_ins_free(&all);
    give_to_owners(look, &sources);
}

typedef struct {
    const char *zip, *folder;
} Unzipping;

static cJSON *unzip_if_download(void *context, Problem *problem) {
    const Unzipping *unzipping = context;
    SCOPED char *draft = format_string("%s.%d", unzipping->folder, (int)getpid());
    SCOPED char *parent = path_parent(draft);
    bool ok = !is_download(unzipping->zip) ||
              (folder_make(parent, problem) && download_copy(unzipping->zip, draft, problem) &&
               disk_move(draft, unzipping->folder, problem));
    return ok || problem->status != EXIT_HOST ? cJSON_CreateObject() : NULL;
}

/* False if the zip is one person's entry, as a damaged one is taken to be. */
static bool add_zipped_download(Look *look, const HandIn *zip) {
    SCOPED char *stamp = entry_stamp(zip->paths.at[0], NULL);
    SCOPED char *folder = path_join(look->folder->downloads, stamp ? stamp : "");
    bool is_plain = !stamp || words_find(&look->inbox->plain_zips, stamp) >= 0;
    if (!is_plain && !path_is_folder(folder)) {
        Problem problem;
        SCOPED_JSON result =
            task_run(look->folder, unzip_if_download, &(Unzipping){zip->paths.at[0], folder}, &problem);
        is_plain = result && !path_is_folder(folder);
        if (is_plain)
            words_add(&look->inbox->plain_zips, stamp);
        look->inbox->has_failed |= !result;
        if (!result)
            words_adopt(&look->warnings,
                        format_string("submissions/%s cannot be unpacked, so it is not taken in: %s",
                                      zip->label, problem.message));
    }
    if (!is_plain) {
        words_add(&look->unpacked, folder);
        add_download(look, folder, zip->label);
    }
    return !is_plain;
}

/* Then it is never opened as a download, so nobody can hand in under other people's ids. */
static bool is_an_entrants(const Entrants *entrants, const HandIn *files) {
    Claim claim = {LMS_NONE, files->name, files->name};
    const Entrant *entrant = entrants_find(entrants, files->name);
    for (int index = 0; entrant && index < entrant->entry_count; index++)
        if (entrant->entries[index].verdict == VERDICT_GOOD)
            return true;
    return files->lms || class_list_find_name(&entrants->list, claim) != NOT_LISTED ||
           class_list_find_id(&entrants->list, claim) != NOT_LISTED;
}

static void look_at_submissions(Look *look) {
    HandIns all = {0};
    Sources loose = {0};
    hand_ins_list(&all, look->folder->submissions);
    for (int index = 0; index < all.count; index++) {
        HandIn *files = &all.at[index];
        const char *path = files->paths.at[0];
        struct stat status;
        bool is_folder = lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
        SCOPED char *key = is_folder ? uploader(look, files) : NULL;
        bool may_be_download =
            !key && (is_folder || has_extension(path, ".zip")) && !is_an_entrants(look->entrants, files);
        if (key)
            add_uploads(&loose, files, key);
        else if (may_be_download && is_folder &&
                 (starts_with(files->label, IMPORT_PREFIX) || is_download(path)))
            add_download(look, path, files->label);
        else if (!may_be_download || is_folder || !add_zipped_download(look, files))
            add_source(&loose, files, NULL);
    }
    hand_ins_free(&all);
    give_to_owners(look, &loose);
}

/* By owner, and then the oldest first. */
static int compare_sources(const void *left_source, const void *right_source) {
    const EntrySource *left = left_source;
    const EntrySource *right = right_source;
    if (left->owner != right->owner)
        return strcmp(left->owner->folded_key, right->owner->folded_key);
    if (left->modified != right->modified)
        return left->modified < right->modified ? -1 : 1;
    return strcmp(left->place, right->place);
}

/* Takes over the sources, and says whether they differ from those before. */
static bool replace_sources(Entrant *entrant, const EntrySource *found, int count) {
    EntrySource *fresh = count ? allocate((size_t)count, sizeof *fresh) : NULL;
    int unchanged = 0;
    for (int index = 0; index < count; index++) {
        const EntrySource *old = entrant_source(entrant, found[index].place);
        fresh[index] = found[index];
        if (old && same_string(old->stamp, fresh[index].stamp)) {
            fresh[index].seen = old->seen;
            unchanged++;
        }
    }
    bool has_changed = unchanged != count || unchanged != entrant->source_count;
    for (int old = 0; old < entrant->source_count; old++)
        entry_source_free(&entrant->sources[old]);
    free(entrant->sources);
    entrant->sources = fresh;
    entrant->source_count = count;
    return has_changed;
}

static bool update(Entrant *entrant, const EntrySource *found, int count, bool is_first_look) {
    bool was_settled = entrant->is_settled;
    bool has_changed = replace_sources(entrant, found, count);
    if (has_changed) {
        entrant->changed_at = now();
        entrant->retry_at = 0;
    }
    const EntrySource *next = entrant_next_source(entrant);
    bool is_ready = !next || (next->is_whole && !source_is_taken(entrant, next));
    entrant->is_settled =
        !entrant->changed_at || now() - entrant->changed_at >= SETTLING_TIME || (count && is_ready);
    /* An entry that is being replaced may be gone for a moment, and its last good version plays on. One that
     * is there at the start must have its link before the first client comes. */
    if (entrant->is_settled || is_first_look)
        entrant->has_entry = count > 0;
    return was_settled != entrant->is_settled || (has_changed && entrant->is_settled);
}

static void warn_of_doubts(Look *look, const Entrant *entrant) {
    const EntrySource *first = entrant->sources;
    const EntrySource *last = entrant->source_count ? &first[entrant->source_count - 1] : NULL;
    if (last != first && !last->files.lms && !first->files.lms && !(last->is_upload && first->is_upload))
        words_adopt(&look->warnings,
                    format_string("submissions/%s and submissions/%s clash over the name %s; "
                                  "the one that changed last counts",
                                  first->place, last->place, entrant_name(entrant)));
    if (last && !entrant->listing && look->entrants->list.count > 0)
        words_adopt(&look->warnings,
                    format_string("submissions/%s is entered as %s, who is not in entrants.csv", last->place,
                                  entrant->name));
}

static bool update_all(Look *look) {
    const Sources *found = &look->found;
    bool has_changed = false;
    if (found->count > 1)
        qsort(found->at, (size_t)found->count, sizeof *found->at, compare_sources);
    for (int index = 0, first = 0; index < look->entrants->count; index++) {
        Entrant *entrant = look->entrants->at[index];
        int count = 0;
        while (first + count < found->count && found->at[first + count].owner == entrant)
            count++;
        has_changed |= update(entrant, count ? &found->at[first] : NULL, count, !look->inbox->has_looked);
        warn_of_doubts(look, entrant);
        first += count;
    }
    return has_changed;
}

static void finish_look(Look *look) {
    Inbox *inbox = look->inbox;
    for (int index = 0; !inbox->is_silent && index < look->warnings.count; index++)
        if (words_find(&inbox->warnings, look->warnings.at[index]) < 0)
            notice("warning: %s", look->warnings.at[index]);
    if (!inbox->is_silent)
        league_folder_sweep(look->folder->downloads, &look->unpacked);
    words_free(&inbox->warnings);
    inbox->warnings = look->warnings;
    words_free(&look->unpacked);
    free(look->found.at);
}

bool inbox_look(Inbox *inbox, const LeagueFolder *folder, Entrants *entrants, bool at_once) {
    uint64_t folder_stamp = disk_stamp(folder->submissions);
    if (!at_once && now() < inbox->next_look && folder_stamp == inbox->folder_stamp)
        return false;
    clock_t began = clock();
    Look look = {.inbox = inbox, .folder = folder, .entrants = entrants};
    bool has_changed = false;
    if (access(folder->submissions, R_OK | X_OK) == 0) {
        inbox->has_failed = false;
        look_at_submissions(&look);
        has_changed = update_all(&look);
        inbox->has_looked = true;
    } else {
        words_adopt(&look.warnings,
                    format_string("%s cannot be read, so nothing new is taken in", folder->submissions));
    }
    finish_look(&look);
    int pauses = PAUSES_A_LOOK;
    for (int index = 0; index < entrants->count; index++)
        pauses = entrants->at[index]->is_settled ? pauses : PAUSES_A_LOOK_WHILE_CHANGING;
    int64_t cost = (int64_t)(clock() - began) * (SECOND / CLOCKS_PER_SEC);
    inbox->next_look = now() + most_of(SHORTEST_PAUSE, least_of(pauses * cost, LONGEST_PAUSE));
    inbox->folder_stamp = folder_stamp;
    return has_changed;
}

void inbox_free(Inbox *inbox) {
    words_free(&inbox->plain_zips);
    words_free(&inbox->warnings);
}
