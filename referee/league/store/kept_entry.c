#include "referee/league/store/kept_entry.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/league/store/folder.h"

#include <unistd.h>

#define VERDICT "verdict.json"

static const char *const TIMINGS[] = {"seen", "received", "imported", "marked late", "found late"};

bool arrival_is_late(Arrival arrival, Deadline deadline) {
    if (deadline.is_lifted || arrival.timing == IMPORTED_ON_TIME)
        return false;
    bool is_past = deadline.at > 0 && arrival.seen > deadline.at;
    if (arrival.timing == MARKED_LATE)
        return !deadline.is_own && (is_past || !deadline.at || deadline.at == arrival.deadline);
    return is_past || (arrival.timing == FOUND_LATE && !deadline.at);
}

static char *kept_text(const cJSON *object, const char *key) {
    return copy_unless_null(json_text(object, key));
}

double kept_number(const cJSON *object, const char *key) {
    const cJSON *number = json_field(object, key);
    return cJSON_IsNumber(number) && number->valuedouble > 0 && number->valuedouble < 1e12
               ? number->valuedouble
               : 0;
}

cJSON *kept_load(const char *path, Problem *problem) {
    cJSON *stored = disk_load_json(path, problem);
    if (kept_number(stored, "format") <= KEPT_FORMAT)
        return stored;
    problem_format(problem, EXIT_USAGE, "%s was written by a later release; upgrade flip7", path);
    cJSON_Delete(stored);
    return NULL;
}

static void forget_verdict(Entry *entry) {
    replace_string(&entry->version, NULL);
    replace_string(&entry->likeness, NULL);
    replace_string(&entry->faults, NULL);
    replace_string(&entry->cause, entry->refusal);
    entry->is_doubted = false;
    entry->verdict = entry->refusal ? VERDICT_BAD : VERDICT_TO_COME;
}

static void take_verdict(Entry *entry, const cJSON *verdict, const Terms *terms) {
    forget_verdict(entry);
    const cJSON *given_on = json_field(verdict, "terms");
    bool are_same = !terms || cJSON_Compare(given_on, terms, true);
    if (entry->refusal)
        return;
    if (json_text(verdict, "version") && !json_text(verdict, "cause")) {
        entry->verdict = VERDICT_GOOD;
        entry->version = kept_text(verdict, "version");
        entry->likeness = kept_text(verdict, "likeness");
        entry->faults = kept_text(verdict, "faults");
        entry->think_ms = kept_number(verdict, "think_ms");
        entry->is_doubted = !are_same && cJSON_IsObject(given_on);
    } else if (json_text(verdict, "cause") && (are_same || entry->is_cleared)) {
        entry->verdict = VERDICT_BAD;
        entry->cause = kept_text(verdict, "cause");
    }
}

/* NULL if it is missing or damaged, which costs only another examination. */
static cJSON *load_verdict(const Entry *entry) {
    return load_if_whole(path_in(entry->folder, VERDICT));
}

static bool save_verdict(const Entry *entry, cJSON *verdict, Problem *problem) {
    return disk_save_json(path_in(entry->folder, VERDICT).text, verdict, SAVE_FOR_GOOD, problem);
}

bool entry_load(Entry *entry, const char *folder, const Terms *terms, Problem *problem) {
    Path path = path_in(folder, KEPT_RECORD);
    SCOPED_JSON record = kept_load(path.text, problem);
    *entry = (Entry){.number = (int)strtol(strrchr(folder, '/') + 1, NULL, 10),
                     .folder = copy_string(folder),
                     .file_name = kept_text(record, "file"),
                     .digest = kept_text(record, "digest"),
                     .refusal = kept_text(record, "refusal"),
                     .arrival = {kept_number(record, "seen"), .deadline = kept_number(record, "deadline")},
                     .is_cleared = !path_is_folder(path_in(folder, KEPT_ENTRY).text)};
    for (int timing = 0; timing < COUNT_OF(TIMINGS); timing++)
        if (same_string(json_text(record, "timing"), TIMINGS[timing]))
            entry->arrival.timing = (Timing)timing;
    bool ok = record && ((entry->file_name && entry->arrival.seen && entry_contents(entry)) ||
                         BAD_INPUT(problem, "%s is damaged: a field is missing", path.text));
    SCOPED_JSON verdict = load_verdict(entry);
    take_verdict(entry, verdict, terms);
    return ok;
}

bool entry_save(const Entry *entry, const char *folder, Problem *problem) {
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "format", KEPT_FORMAT);
    json_add_text(record, "file", entry->file_name);
    json_add_rounded(record, "seen", entry->arrival.seen, 3);
    json_add_text(record, "timing", TIMINGS[entry->arrival.timing]);
    cJSON_AddNumberToObject(record, "deadline", entry->arrival.deadline);
    json_add_text(record, "digest", entry->digest);
    json_add_text(record, "refusal", entry->refusal);
    return disk_save_json(path_in(folder, KEPT_RECORD).text, record, SAVE_FOR_GOOD, problem);
}

bool entry_judge(Entry *entry, cJSON *verdict, const Terms *terms, Problem *problem) {
    cJSON_AddItemToObject(verdict, "terms", cJSON_Duplicate(terms, true));
    if (entry->faults)
        json_add_text(verdict, "faults", entry->faults);
    bool ok = save_verdict(entry, cJSON_Duplicate(verdict, true), problem);
    if (ok)
        take_verdict(entry, verdict, terms);
    cJSON_Delete(verdict);
    return ok;
}

bool entry_note_faults(Entry *entry, const char *faults, Problem *problem) {
    replace_string(&entry->faults, faults);
    cJSON *verdict = load_verdict(entry);
    if (!verdict)
        return true;
    cJSON_DeleteItemFromObjectCaseSensitive(verdict, "faults");
    json_add_text(verdict, "faults", faults);
    return save_verdict(entry, verdict, problem);
}

void entry_reopen(Entry *entry) {
    unlink(path_in(entry->folder, VERDICT).text);
    disk_sync_path(entry->folder);
    forget_verdict(entry);
}

char *entry_check_lines(const Entry *entry) {
    SCOPED_JSON verdict = entry->verdict == VERDICT_TO_COME ? NULL : load_verdict(entry);
    return kept_text(verdict, "check");
}

char *entry_terms_change(const Entry *entry, const Terms *terms) {
    Text changes = {0};
    SCOPED_JSON verdict = load_verdict(entry);
    const cJSON *before = json_field(verdict, "terms");
    for (const cJSON *item = cJSON_IsObject(before) ? terms->child : NULL; item; item = item->next) {
        const char *was = json_text(before, item->string);
        if (!same_string(was, item->valuestring))
            text_printf(&changes, "%s%s was %s, and is now %s", changes.length ? "; " : "", item->string,
                        was ? was : "not there", item->valuestring ? item->valuestring : "not there");
    }
    return changes.at;
}

void entry_free(Entry *entry) {
    char *owned[] = {entry->folder,  entry->file_name, entry->digest,   entry->refusal,
                     entry->version, entry->cause,     entry->likeness, entry->faults};
    for (int index = 0; index < COUNT_OF(owned); index++)
        free(owned[index]);
    *entry = (Entry){0};
}
