#include "referee/league/intake/keeping.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/league/store/receipts.h"

#include <unistd.h>

#define MOST_KEPT_BYTES (INT64_C(1) << 30)
enum { MOST_KEPT_WHOLE = 100 };

static TreeStep add_size(void *bytes, const char *path, const char *name, const struct stat *status) {
    (void)path, (void)name;
    *(int64_t *)bytes += (int64_t)status->st_blocks * 512;
    return TREE_ENTER;
}

/* So that no entrant can fill the disk. Their records stay, and so does all that plays or may yet. Gives the
 * numbers of those that it clears. */
static cJSON *make_room(const Entrant *entrant) {
    const Entry *playing = entrant_playing(entrant);
    const Entry *next = entrant_next_to_examine(entrant);
    cJSON *cleared = cJSON_CreateArray();
    int64_t bytes = 0;
    int sound = 0;
    for (int age = 0; age < entrant->entry_count; age++) {
        const Entry *entry = entrant_latest(entrant) - age;
        bool is_fallback = entry->verdict == VERDICT_GOOD && !entry->faults && sound++ < 2;
        if (bytes <= MOST_KEPT_BYTES && age < MOST_KEPT_WHOLE) {
            tree_walk(entry->folder, add_size, &bytes);
        } else if (!entry->is_cleared && entry != playing && entry != next && !is_fallback) {
            tree_remove(path_in(entry->folder, KEPT_BOT).text);
            tree_remove(path_in(entry->folder, KEPT_LOG).text);
            tree_remove(path_in(entry->folder, KEPT_ENTRY).text);
            cJSON_AddItemToArray(cleared, cJSON_CreateNumber(entry->number));
        }
    }
    return cleared;
}

cJSON *keeping_copy(const LeagueFolder *folder, const Entrant *entrant, const EntrySource *source,
                    Problem *problem) {
    cJSON *copy = cJSON_CreateObject();
    cJSON_AddItemToObject(copy, "cleared", make_room(entrant));
    Path draft = path_in(folder->drafts, "entry-XXXXXX");
    bool ok = mkdtemp(draft.text) || FILE_FAILED(problem, "write in", folder->drafts);
    Path entry = path_in(draft.text, KEPT_ENTRY);
    SCOPED char *digest =
        ok && hand_in_unpack(&source->files, entry.text, problem) ? entry_digest(entry.text, problem) : NULL;
    if (!ok || (!digest && problem->status == EXIT_HOST)) {
        tree_remove(draft.text);
        cJSON_Delete(copy);
        return NULL;
    }
    /* A folder that was refused may be of any size. */
    SCOPED char *as_it_lay = digest || source->is_whole || path_is_file(source->files.paths.at[0])
                                 ? hand_in_digest(&source->files)
                                 : NULL;
    SCOPED char *stamp = hand_in_stamp(&source->files, &(int64_t){0});
    json_add_text(copy, digest ? "digest" : "refusal", digest ? digest : problem->message);
    json_add_text(copy, "place", source->place);
    json_add_text(copy, "stamp", same_string(stamp, source->stamp) ? stamp : NULL);
    json_add_text(copy, "as_it_lay", as_it_lay);
    json_add_text(copy, "draft", draft.text + strlen(folder->drafts) + 1);
    disk_sync_tree(draft.text);
    return copy;
}

static Entry *newest_with(const Entrant *entrant, const char *contents) {
    for (int index = entrant->entry_count - 1; index >= 0; index--)
        if (same_string(entry_contents(&entrant->entries[index]), contents))
            return &entrant->entries[index];
    return NULL;
}

/* The entry that was made of this very source before it passed to its present owner, or came back into play.
 */
static const Entry *made_before(const Entrants *entrants, const EntrySource *source, const char *contents) {
    for (int index = 0; index < entrants->count; index++) {
        const Taken *taken = entrant_taken(entrants->at[index], source->place);
        const Entry *entry = taken && same_string(taken->contents, contents)
                                 ? newest_with(entrants->at[index], contents)
                                 : NULL;
        if (entry)
            return entry;
    }
    return NULL;
}

static Arrival find_arrival(const Entrant *entrant, const EntrySource *source, Receipt receipt) {
    const HandIn *files = &source->files;
    Deadline deadline = entrant->deadline;
    if (receipt.kind == RECEIPT_OF_UPLOAD || (receipt.kind && files->time))
        return (Arrival){receipt.kind == RECEIPT_OF_UPLOAD ? receipt.time : files->time, TIMED_EXACTLY,
                         deadline.at};
    if (receipt.kind)
        return (Arrival){receipt.time, files->is_marked_late ? MARKED_LATE : IMPORTED_ON_TIME, deadline.at};
    bool is_marked = files->is_marked_late && deadline.at && !deadline.is_own;
    return (Arrival){source->seen, is_marked ? MARKED_LATE : TIMED_BY_LEAGUE, deadline.at};
}

static bool has_taken(const Entrant *entrant, const char *contents) {
    for (int index = 0; index < entrant->taken_count; index++)
        if (same_string(entrant->taken[index].contents, contents))
            return true;
    return false;
}

static bool add_entry(League *league, Entrant *entrant, const Entry *record, const char *draft,
                      Problem *problem) {
    SCOPED char *path = format_string("%s/%04d", own_path(league->folder.kept, entrant->key, NULL).text,
                                      entrant->entry_count ? entrant_latest(entrant)->number + 1 : 1);
    Entry added = {0};
    bool ok = (entrant->format || entrant_save(entrant, league->folder.kept, problem)) &&
              entry_save(record, draft, problem) && disk_move(draft, path, problem) &&
              entry_load(&added, path, league->terms, problem);
    if (ok)
        APPEND(entrant->entries, entrant->entry_count, added);
    else
        entry_free(&added);
    return ok;
}

/* The same files again never make an entry late, but an import can show that it was in time. */
static bool repeat_entry(const Entrant *entrant, Entry *entry, Arrival arrival, Receipt receipt,
                         Problem *problem) {
    if (entry == entrant_latest(entrant) && entry->verdict == VERDICT_BAD && !entry->is_cleared)
        entry_reopen(entry);
    bool is_better = arrival.timing == IMPORTED_ON_TIME || arrival_is_late(entry->arrival, entrant->deadline);
    if (receipt.kind != RECEIPT_OF_IMPORT || !is_better)
        return true;
    entry->arrival = arrival;
    return entry_save(entry, entry->folder, problem);
}

static bool file_source(League *league, Entrant *entrant, const EntrySource *source, Entry *record,
                        Receipt receipt, const char *draft, Problem *problem) {
    const char *contents = entry_contents(record);
    Entry *latest = entrant_latest(entrant);
    Entry *same = newest_with(entrant, contents);
    const Entry *before = receipt.kind ? NULL : made_before(&league->entrants, source, contents);
    if (before)
        record->arrival = before->arrival;
    /* Files that the league has seen come into play again only by an upload, or for want of any others. */
    bool is_old =
        has_taken(entrant, contents) || (before && latest && before->arrival.seen < latest->arrival.seen);
    bool is_wanted = receipt.kind == RECEIPT_OF_UPLOAD || source_is_taken(entrant, source);
    if ((same && same == latest) || (is_old && !is_wanted))
        return !same || repeat_entry(entrant, same, record->arrival, receipt, problem);
    return add_entry(league, entrant, record, draft, problem);
}

Taken keeping_taken(const EntrySource *source, const cJSON *copy) {
    const char *contents = json_text(copy, json_text(copy, "digest") ? "digest" : "refusal");
    return (Taken){source->place, source->stamp, (char *)contents, (char *)json_text(copy, "as_it_lay")};
}

bool keeping_file(League *league, Entrant *entrant, const cJSON *copy, const Arrival *arrival,
                  Problem *problem) {
    for (const cJSON *number = json_field(copy, "cleared")->child; number; number = number->next)
        entrant_entry(entrant, number->valueint)->is_cleared = true;
    Path draft = path_in(league->folder.drafts, json_text(copy, "draft"));
    const EntrySource *source = entrant_source(entrant, json_text(copy, "place"));
    bool ok = true;
    if (source && same_string(source->stamp, json_text(copy, "stamp"))) {
        Taken taken = keeping_taken(source, copy);
        Receipt receipt = receipt_find(&league->folder, source->is_whole ? taken.as_it_lay : NULL);
        Entry record = {.file_name = path_base(source->files.paths.at[0]),
                        .digest = (char *)json_text(copy, "digest"),
                        .refusal = (char *)json_text(copy, "refusal"),
                        .arrival = arrival ? *arrival : find_arrival(entrant, source, receipt)};
        ok = file_source(league, entrant, source, &record, receipt, draft.text, problem);
        if (ok)
            entrant_note_taken(entrant, taken);
        ok = ok && entrant_save(entrant, league->folder.kept, problem);
        if (ok && receipt.kind)
            unlink(path_in(league->folder.receipts, taken.as_it_lay).text);
        free(record.file_name);
    }
    tree_remove(draft.text);
    return ok;
}
