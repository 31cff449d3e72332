#include "referee/league/store/entrant.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"
#include "referee/league/store/names.h"

enum { DAY = 86400 };

static int compare_entries(const void *left, const void *right) {
    return ((const Entry *)left)->number - ((const Entry *)right)->number;
}

static bool load_entries(Entrant *entrant, const char *folder, const Terms *terms, Problem *problem) {
    Words names = {0};
    bool ok = true;
    tree_list(&names, folder);
    for (int index = 0; ok && index < names.count; index++) {
        const char *name = names.at[index];
        if (name[strspn(name, "0123456789")] || strlen(name) > 9)
            continue;
        char *path = path_join(folder, name);
        APPEND(entrant->entries, entrant->entry_count, (Entry){0});
        ok = entry_load(entrant_latest(entrant), path, terms, problem) ||
             PROBLEM_IN(problem, "a kept entry cannot be read; put it back from a backup, or move its folder "
                                 "away: ");
        free(path);
    }
    if (entrant->entry_count > 1)
        qsort(entrant->entries, (size_t)entrant->entry_count, sizeof(Entry), compare_entries);
    words_free(&names);
    return ok;
}

static void load_words(Words *words, const cJSON *record, const char *key) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_field(record, key)) {
        if (cJSON_IsString(item))
            words_add(words, item->valuestring);
    }
}

static void take_record(Entrant *entrant, const cJSON *record) {
    entrant->key = kept_text(record, "name");
    entrant->name = kept_text(record, json_text(record, "own_name") ? "own_name" : "name");
    entrant->id = kept_text(record, "id");
    entrant->alias = kept_text(record, "alias");
    entrant->number = (int)least_of((int64_t)kept_number(record, "number"), 1 << 30);
    entrant->was_listed = cJSON_IsTrue(json_field(record, "listed"));
    entrant->format = kept_number(record, "format") < KEPT_FORMAT ? 1 : KEPT_FORMAT;
    load_words(&entrant->lms_ids, record, "platform_ids");
    load_words(&entrant->links, record, "links");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_field(record, "taken")) {
        if (json_text(item, "place"))
            APPEND(entrant->taken, entrant->taken_count,
                   ((Taken){kept_text(item, "place"), kept_text(item, "stamp"), kept_text(item, "contents"),
                            kept_text(item, "as_it_lay")}));
    }
}

bool entrant_load(Entrant *entrant, const char *folder, const Terms *terms, Problem *problem) {
    char *path = path_join(folder, ENTRANT_RECORD);
    /* A kill can come between making the folder and writing in it. */
    bool is_there = path_is_file(path);
    cJSON *record = is_there ? kept_load(path, problem) : NULL;
    bool ok =
        !is_there ||
        (record && (json_text(record, "name") || BAD_INPUT(problem, "%s is damaged: it has no name", path)));
    if (ok && record) {
        take_record(entrant, record);
        ok = load_entries(entrant, folder, terms, problem);
    }
    cJSON_Delete(record);
    free(path);
    return ok;
}

static cJSON *describe(const Entrant *entrant) {
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "format", KEPT_FORMAT);
    json_add_text(record, "name", entrant->key);
    json_add_text(record, "own_name", entrant->name);
    json_add_text(record, "id", entrant->id);
    cJSON_AddItemToObject(record, "platform_ids", json_from_words(&entrant->lms_ids));
    json_add_text(record, "alias", entrant->alias);
    cJSON_AddNumberToObject(record, "number", entrant->number);
    cJSON_AddBoolToObject(record, "listed", entrant->was_listed);
    cJSON_AddItemToObject(record, "links", json_from_words(&entrant->links));
    cJSON *taken = cJSON_AddArrayToObject(record, "taken");
    for (int index = 0; index < entrant->taken_count; index++) {
        cJSON *item = cJSON_CreateObject();
        json_add_text(item, "place", entrant->taken[index].place);
        json_add_text(item, "stamp", entrant->taken[index].stamp);
        json_add_text(item, "contents", entrant->taken[index].contents);
        json_add_text(item, "as_it_lay", entrant->taken[index].as_it_lay);
        cJSON_AddItemToArray(taken, item);
    }
    return record;
}

char *entrant_folder(const Entrant *entrant, const char *kept) {
    char *name = name_folder(entrant->key);
    char *folder = path_join(kept, name);
    free(name);
    return folder;
}

bool entrant_save(Entrant *entrant, const char *kept, Problem *problem) {
    Text line = {0};
    json_finish_line(&line, describe(entrant));
    char *folder = entrant_folder(entrant, kept);
    char *path = path_join(folder, ENTRANT_RECORD);
    bool ok = same_string(line.at, entrant->saved) ||
              (folder_make(folder, problem) && disk_save(path, &line, SAVE_FOR_GOOD, problem));
    if (ok) {
        if (!entrant->format)
            disk_sync_path(kept);
        free(entrant->saved);
        entrant->saved = text_take(&line);
        entrant->format = KEPT_FORMAT;
    }
    text_free(&line);
    free(path);
    free(folder);
    return ok;
}

void entry_source_free(EntrySource *source) {
    hand_in_free(&source->files);
    free(source->place);
    free(source->stamp);
}

static void taken_free(Taken *taken) {
    free(taken->place);
    free(taken->stamp);
    free(taken->contents);
    free(taken->as_it_lay);
}

void entrant_free(Entrant *entrant) {
    task_end(&entrant->task);
    for (int index = 0; index < entrant->entry_count; index++)
        entry_free(&entrant->entries[index]);
    for (int index = 0; index < entrant->source_count; index++)
        entry_source_free(&entrant->sources[index]);
    for (int index = 0; index < entrant->taken_count; index++)
        taken_free(&entrant->taken[index]);
    void *owned[] = {entrant->key,         entrant->name,    entrant->id,         entrant->alias,
                     entrant->taken,       entrant->entries, entrant->saved,      entrant->folded_key,
                     entrant->public_name, entrant->sources, entrant->sheet_name, entrant->trouble};
    for (int index = 0; index < COUNT_OF(owned); index++)
        free(owned[index]);
    words_free(&entrant->lms_ids);
    words_free(&entrant->links);
    *entrant = (Entrant){0};
}

Claim entrant_claim(const Entrant *entrant, int index) {
    const char *text = entrant->lms_ids.at[index];
    for (Lms lms = LMS_CANVAS; lms <= LMS_BLACKBOARD; lms++)
        if (starts_with(text, LMS_NAMES[lms]) && text[strlen(LMS_NAMES[lms])] == ':')
            return (Claim){lms, entrant->name, text + strlen(LMS_NAMES[lms]) + 1};
    return (Claim){LMS_NONE, entrant->name, text};
}

const char *entrant_id(const Entrant *entrant) {
    if (entrant->listing && entrant->listing->id)
        return entrant->listing->id;
    return entrant->id || !entrant->lms_ids.count ? entrant->id
                                                  : entrant_claim(entrant, entrant->lms_ids.count - 1).id;
}

bool entrant_has_id(const Entrant *entrant, Lms lms, const char *id) {
    for (int index = 0; index < entrant->lms_ids.count; index++) {
        Claim own = entrant_claim(entrant, index);
        if (own.lms == lms && (!id || same_string(own.id, id)))
            return true;
    }
    return false;
}

void entrant_add_id(Entrant *entrant, Lms lms, const char *id) {
    if (lms && !entrant_has_id(entrant, lms, id))
        words_adopt(&entrant->lms_ids, format_string("%s:%s", LMS_NAMES[lms], id));
}

Entry *entrant_entry(const Entrant *entrant, int number) {
    for (int index = entrant->entry_count - 1; index >= 0; index--)
        if (entrant->entries[index].number == number)
            return &entrant->entries[index];
    return NULL;
}

Taken *entrant_taken(const Entrant *entrant, const char *place) {
    for (int index = 0; index < entrant->taken_count; index++)
        if (same_string(entrant->taken[index].place, place))
            return &entrant->taken[index];
    return NULL;
}

const EntrySource *entrant_source(const Entrant *entrant, const char *place) {
    for (int index = 0; index < entrant->source_count; index++)
        if (same_string(entrant->sources[index].place, place))
            return &entrant->sources[index];
    return NULL;
}

bool source_is_taken(const Entrant *entrant, const EntrySource *source) {
    const Taken *taken = entrant_taken(entrant, source->place);
    return taken && same_string(taken->stamp, source->stamp);
}

/* Places that have gone are forgotten. */
void entrant_note_taken(Entrant *entrant, Taken noted) {
    char **texts[] = {&noted.place, &noted.stamp, &noted.contents, &noted.as_it_lay};
    for (int index = 0; index < COUNT_OF(texts); index++)
        *texts[index] = *texts[index] ? copy_string(*texts[index]) : NULL;
    for (int index = entrant->taken_count - 1; index >= 0; index--) {
        Taken *taken = &entrant->taken[index];
        if (same_string(taken->place, noted.place) || !entrant_source(entrant, taken->place)) {
            taken_free(taken);
            *taken = entrant->taken[--entrant->taken_count];
        }
    }
    APPEND(entrant->taken, entrant->taken_count, noted);
}

const EntrySource *entrant_next_source(const Entrant *entrant) {
    const Entry *latest = entrant_latest(entrant);
    bool holds_latest = false;
    for (int index = 0; index < entrant->source_count; index++) {
        const EntrySource *source = &entrant->sources[index];
        if (!source_is_taken(entrant, source))
            return source;
        holds_latest |=
            latest && same_string(entrant_taken(entrant, source->place)->contents, entry_contents(latest));
    }
    return holds_latest || !entrant->source_count ? NULL : &entrant->sources[entrant->source_count - 1];
}

static bool is_late(const Entrant *entrant, const Entry *entry) {
    return arrival_is_late(entry->arrival, entrant->deadline);
}

/* The newest entry that is good and not known to fault, or that may yet prove so; else the newest good one.
 */
static Entry *best_entry(const Entrant *entrant, bool needs_verdict) {
    Entry *faulty = NULL;
    for (int index = entrant->entry_count - 1; entrant->has_entry && index >= 0; index--) {
        Entry *entry = &entrant->entries[index];
        if (is_late(entrant, entry) || entry->is_cleared || entry->verdict == VERDICT_BAD ||
            (entry->verdict == VERDICT_TO_COME && needs_verdict))
            continue;
        if (!entry->faults)
            return entry;
        faulty = faulty ? faulty : entry;
    }
    return faulty;
}

Entry *entrant_playing(const Entrant *entrant) {
    return best_entry(entrant, true);
}

Entry *entrant_next_to_examine(const Entrant *entrant) {
    Entry *best = best_entry(entrant, false);
    return best && best->verdict == VERDICT_TO_COME ? best : NULL;
}

bool entrant_is_being_checked(const Entrant *entrant) {
    return entrant_next_source(entrant) || entrant_next_to_examine(entrant);
}

double entrant_held_until(const Entrant *entrant) {
    double since = date_now() - DAY;
    double last_judged = 0;
    int judged = 0;
    for (int index = entrant->entry_count - 1; index >= 0 && entrant->entries[index].arrival.seen > since;
         index--)
        if (entrant->entries[index].verdict == VERDICT_GOOD && judged++ == 0)
            last_judged = entrant->entries[index].arrival.seen;
    double until = judged < ENTRIES_A_DAY ? 0 : last_judged + 60 * MINUTES_BETWEEN_MORE;
    double deadline = entrant->deadline.at;
    return deadline > 0 && deadline < until ? deadline : until;
}

const Entry *entrant_latest_decided(const Entrant *entrant) {
    for (int index = entrant->entry_count - 1; entrant->has_entry && index >= 0; index--) {
        const Entry *entry = &entrant->entries[index];
        if (entry->verdict != VERDICT_TO_COME || is_late(entrant, entry))
            return entry;
    }
    return NULL;
}
