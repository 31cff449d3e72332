#include "referee/league/store/kept_entry.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"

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

char *kept_text(const cJSON *object, const char *key) {
    const char *text = json_text(object, key);
    return text ? copy_string(text) : NULL;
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
    char **owned[] = {&entry->version, &entry->cause, &entry->likeness, &entry->faults};
    for (int index = 0; index < COUNT_OF(owned); index++) {
        free(*owned[index]);
        *owned[index] = NULL;
    }
    entry->is_doubted = false;
    entry->cause = entry->refusal ? copy_string(entry->refusal) : NULL;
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
    Problem ignored;
    char *path = path_join(entry->folder, VERDICT);
    cJSON *verdict = disk_load_json(path, &ignored);
    free(path);
    return verdict;
}

static bool save_record(const char *folder, const char *name, cJSON *record, Problem *problem) {
    char *path = path_join(folder, name);
    bool ok = disk_save_json(path, record, SAVE_FOR_GOOD, problem);
    free(path);
    return ok;
}

bool entry_load(Entry *entry, const char *folder, const Terms *terms, Problem *problem) {
    char *path = path_join(folder, KEPT_RECORD);
    char *copy = path_join(folder, KEPT_ENTRY);
    cJSON *record = kept_load(path, problem);
    *entry = (Entry){.number = (int)strtol(strrchr(folder, '/') + 1, NULL, 10),
                     .folder = copy_string(folder),
                     .file_name = kept_text(record, "file"),
                     .digest = kept_text(record, "digest"),
                     .refusal = kept_text(record, "refusal"),
                     .arrival = {kept_number(record, "seen"), .deadline = kept_number(record, "deadline")},
                     .is_cleared = !path_is_folder(copy)};
    for (int timing = 0; timing < COUNT_OF(TIMINGS); timing++)
        if (same_string(json_text(record, "timing"), TIMINGS[timing]))
            entry->arrival.timing = (Timing)timing;
    bool ok = record && ((entry->file_name && entry->arrival.seen && entry_contents(entry)) ||
                         BAD_INPUT(problem, "%s is damaged: a field is missing", path));
    cJSON *verdict = load_verdict(entry);
    take_verdict(entry, verdict, terms);
    cJSON_Delete(verdict);
    cJSON_Delete(record);
    free(copy);
    free(path);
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
    return save_record(folder, KEPT_RECORD, record, problem);
}

bool entry_judge(Entry *entry, cJSON *verdict, const Terms *terms, Problem *problem) {

    cJSON_AddItemToObject(verdict, "terms", cJSON_Duplicate(terms, true));
    if (entry->faults)
        json_add_text(verdict, "faults", entry->faults);
    bool ok = save_record(entry->folder, VERDICT, cJSON_Duplicate(verdict, true), problem);
    if (ok)
        take_verdict(entry, verdict, terms);
    cJSON_Delete(verdict);
    return ok;
}

bool entry_note_faults(Entry *entry, const char *faults, Problem *problem) {
    free(entry->faults);
    entry->faults = faults ? copy_string(faults) : NULL;
    cJSON *verdict = load_verdict(entry);
    if (!verdict)
        return true;
    cJSON_DeleteItemFromObjectCaseSensitive(verdict, "faults");
    json_add_text(verdict, "faults", faults);
    return save_record(entry->folder, VERDICT, verdict, problem);
}

void entry_reopen(Entry *entry) {
    char *path = path_join(entry->folder, VERDICT);
    unlink(path);
    disk_sync_path(entry->folder);
    free(path);
    forget_verdict(entry);
}

char *entry_check_lines(const Entry *entry) {
    cJSON *verdict = entry->verdict == VERDICT_TO_COME ? NULL : load_verdict(entry);
    char *lines = kept_text(verdict, "check");
    cJSON_Delete(verdict);
    return lines;
}

char *entry_terms_change(const Entry *entry, const Terms *terms) {
    Text changes = {0};
    cJSON *verdict = load_verdict(entry);
    const cJSON *before = json_field(verdict, "terms");
    for (const cJSON *item = cJSON_IsObject(before) ? terms->child : NULL; item; item = item->next) {
        const char *was = json_text(before, item->string);
        if (!same_string(was, item->valuestring))
            text_printf(&changes, "%s%s was %s, and is now %s", changes.length ? "; " : "", item->string,
                        was ? was : "not there", item->valuestring ? item->valuestring : "not there");
    }
    cJSON_Delete(verdict);
    return changes.at;
}

void entry_free(Entry *entry) {
    char *owned[] = {entry->folder,  entry->file_name, entry->digest,   entry->refusal,
                     entry->version, entry->cause,     entry->likeness, entry->faults};
    for (int index = 0; index < COUNT_OF(owned); index++)
        free(owned[index]);
    *entry = (Entry){0};
}
