#include "referee/league/store/entrant.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/settings/option.h"

enum { DAY = 86400 };

/* The keys of entrant.json, but for `format` and `taken`; and those of each item of `taken`. */
static const Option RECORD[] = {
    {"name", &OPTION_TEXT, .offset = offsetof(Entrant, key)},
    {"own_name", &OPTION_TEXT, .offset = offsetof(Entrant, name)},
    {"id", &OPTION_TEXT, .offset = offsetof(Entrant, id)},
    {"platform_ids", &OPTION_TEXTS, .offset = offsetof(Entrant, lms_ids)},
    {"alias", &OPTION_TEXT, .offset = offsetof(Entrant, alias)},
    {"number", &OPTION_NUMBER, .offset = offsetof(Entrant, number), .most = INT32_MAX},
    {"listed", &OPTION_SWITCH, .offset = offsetof(Entrant, was_listed)},
    {"links", &OPTION_TEXTS, .offset = offsetof(Entrant, links)},
    {0},
};
static const Option TAKEN[] = {
    {"place", &OPTION_TEXT, .offset = offsetof(Taken, place)},
    {"stamp", &OPTION_TEXT, .offset = offsetof(Taken, stamp)},
    {"contents", &OPTION_TEXT, .offset = offsetof(Taken, contents)},
    {"as_it_lay", &OPTION_TEXT, .offset = offsetof(Taken, as_it_lay)},
    {0},
};

static int compare_entries(const void *left, const void *right) {
    return ((const Entry *)left)->number - ((const Entry *)right)->number;
}

static bool load_entries(Entrant *entrant, const char *folder, const Terms *terms, Problem *problem) {
    SCOPED_WORDS names = {0};
    bool ok = true;
    tree_list(&names, folder);
    for (int index = 0; ok && index < names.count; index++) {
        const char *name = names.at[index];
        if (name[strspn(name, "0123456789")] || strlen(name) > 9)
            continue;
        APPEND(entrant->entries, entrant->entry_count, (Entry){0});
        ok = entry_load(entrant_latest(entrant), path_in(folder, name).text, terms, problem) ||
             PROBLEM_IN(problem, "a kept entry cannot be read; put it back from a backup, or move its folder "
                                 "away: ");
    }
    if (entrant->entry_count > 1)
        qsort(entrant->entries, (size_t)entrant->entry_count, sizeof(Entry), compare_entries);
    return ok;
}

static bool take_record(Entrant *entrant, const cJSON *record, Problem *problem) {
    bool ok = options_read(RECORD, record, ".", entrant, problem) &&
              (entrant->key || BAD_INPUT(problem, "it has no name"));
    if (!entrant->name)
        replace_string(&entrant->name, entrant->key);
    entrant->format = kept_number(record, "format") < KEPT_FORMAT ? 1 : KEPT_FORMAT;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_field(record, "taken")) {
        APPEND(entrant->taken, entrant->taken_count, (Taken){0});
        ok = ok && options_read(TAKEN, item, ".", &entrant->taken[entrant->taken_count - 1], problem);
    }
    return ok;
}

bool entrant_load(Entrant *entrant, const char *folder, const Terms *terms, Problem *problem) {
    Path path = path_in(folder, ENTRANT_RECORD);
    if (!path_is_file(path.text))
        return true; /* A kill can come between making the folder and writing in it. */
    SCOPED_JSON record = kept_load(path.text, problem);
    bool ok = record &&
              (take_record(entrant, record, problem) || PROBLEM_IN(problem, "%s is damaged: ", path.text));
    return ok && load_entries(entrant, folder, terms, problem);
}

bool entrant_save(Entrant *entrant, const char *kept, Problem *problem) {
    Path own = own_path(kept, entrant->key, NULL);
    if (!folder_make(own.text, problem))
        return false;
    cJSON *record = options_write(RECORD, entrant);
    cJSON_AddNumberToObject(record, "format", KEPT_FORMAT);
    cJSON *taken = cJSON_AddArrayToObject(record, "taken");
    for (int index = 0; index < entrant->taken_count; index++)
        cJSON_AddItemToArray(taken, options_write(TAKEN, &entrant->taken[index]));
    if (!disk_save_json(path_in(own.text, ENTRANT_RECORD).text, record, SAVE_FOR_GOOD, problem))
        return false;
    if (!entrant->format)
        disk_sync_path(kept);
    entrant->format = KEPT_FORMAT;
    return true;
}

void entry_source_free(EntrySource *source) {
    hand_in_free(&source->files);
    free(source->place);
    free(source->stamp);
}

void entrant_free(Entrant *entrant) {
    task_end(&entrant->task);
    for (int index = 0; index < entrant->entry_count; index++)
        entry_free(&entrant->entries[index]);
    for (int index = 0; index < entrant->source_count; index++)
        entry_source_free(&entrant->sources[index]);
    for (int index = 0; index < entrant->taken_count; index++)
        options_release(TAKEN, &entrant->taken[index]);
    void *owned[] = {entrant->taken,   entrant->entries,    entrant->folded_key, entrant->public_name,
                     entrant->sources, entrant->sheet_name, entrant->trouble};
    for (int index = 0; index < COUNT_OF(owned); index++)
        free(owned[index]);
    options_release(RECORD, entrant);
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
    noted = (Taken){copy_string(noted.place), copy_unless_null(noted.stamp), copy_unless_null(noted.contents),
                    copy_unless_null(noted.as_it_lay)};
    for (int index = entrant->taken_count - 1; index >= 0; index--) {
        Taken *taken = &entrant->taken[index];
        if (same_string(taken->place, noted.place) || !entrant_source(entrant, taken->place)) {
            options_release(TAKEN, taken);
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
