#include "referee/league/store/submission.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"

#include <unistd.h>

#define RECORD "submission.json"
#define VERDICT "verdict.json"

static char *copy_text(const cJSON *object, const char *key) {
    const char *text = json_text(object, key);
    return text ? copy_string(text) : NULL;
}

static double number_in(const cJSON *object, const char *key) {
    const cJSON *number = json_field(object, key);
    return cJSON_IsNumber(number) && number->valuedouble > 0 && number->valuedouble < 1e12
               ? number->valuedouble
               : 0;
}

bool kept_format_is_known(const cJSON *stored, const char *path, Problem *problem) {
    return number_in(stored, "format") <= KEPT_FORMAT ||
           BAD_INPUT(problem, "%s was written by a later release; upgrade flip7", path);
}

static void forget_verdict(Submission *submission) {
    free(submission->version);
    free(submission->cause);
    free(submission->likeness);
    submission->version = submission->likeness = NULL;
    submission->cause = submission->refusal ? copy_string(submission->refusal) : NULL;
    submission->verdict = submission->refusal ? VERDICT_BAD : VERDICT_TO_COME;
}

static void take_verdict(Submission *submission, const cJSON *verdict, const char *terms) {
    forget_verdict(submission);
    if (submission->refusal)
        return;
    if (json_text(verdict, "version") && !json_text(verdict, "cause")) {
        submission->verdict = VERDICT_GOOD;
        submission->version = copy_text(verdict, "version");
        submission->likeness = copy_text(verdict, "likeness");
        submission->think_ms = number_in(verdict, "think_ms");
    } else if (json_text(verdict, "cause") && same_string(json_text(verdict, "terms"), terms)) {
        submission->verdict = VERDICT_BAD;
        submission->cause = copy_text(verdict, "cause");
    }
}

/* NULL if it is missing or damaged, which costs only another examination. */
static cJSON *load_verdict(const Submission *submission) {
    Problem ignored;
    char *path = path_join(submission->folder, VERDICT);
    cJSON *verdict = disk_load_json(path, &ignored);
    free(path);
    return verdict;
}

bool submission_read(Submission *submission, const char *folder, const char *terms, Problem *problem) {
    char *path = path_join(folder, RECORD);
    cJSON *record = disk_load_json(path, problem);
    *submission = (Submission){.number = (int)strtol(strrchr(folder, '/') + 1, NULL, 10),
                               .folder = copy_string(folder),
                               .file_name = copy_text(record, "file"),
                               .stamp = copy_text(record, "stamp"),
                               .digest = copy_text(record, "digest"),
                               .refusal = copy_text(record, "refusal"),
                               .seen = number_in(record, "seen"),
                               .was_late = cJSON_IsTrue(json_field(record, "late"))};
    bool ok = record && kept_format_is_known(record, path, problem) &&
              ((submission->file_name && submission->seen && (submission->digest || submission->refusal)) ||
               BAD_INPUT(problem, "%s is damaged: a field is missing", path));
    cJSON *verdict = load_verdict(submission);
    take_verdict(submission, verdict, terms);
    cJSON_Delete(verdict);
    cJSON_Delete(record);
    free(path);
    return ok;
}

bool submission_save(const Submission *submission, const char *folder, Problem *problem) {
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "format", KEPT_FORMAT);
    json_add_text(record, "file", submission->file_name);
    json_add_rounded(record, "seen", submission->seen, 3);
    cJSON_AddBoolToObject(record, "late", submission->was_late);
    json_add_text(record, "stamp", submission->stamp);
    json_add_text(record, "digest", submission->digest);
    json_add_text(record, "refusal", submission->refusal);
    char *path = path_join(folder, RECORD);
    bool ok = disk_save_json(path, record, SAVE_FOR_GOOD, problem);
    free(path);
    return ok;
}

bool submission_judge(Submission *submission, cJSON *verdict, const char *terms, Problem *problem) {
    json_add_text(verdict, "terms", terms);
    take_verdict(submission, verdict, terms);
    char *path = path_join(submission->folder, VERDICT);
    bool ok = disk_save_json(path, verdict, SAVE_FOR_GOOD, problem);
    free(path);
    return ok;
}

void submission_reopen(Submission *submission) {
    char *path = path_join(submission->folder, VERDICT);
    unlink(path);
    disk_sync_path(submission->folder);
    free(path);
    forget_verdict(submission);
}

char *submission_check_lines(const Submission *submission) {
    cJSON *verdict = submission->verdict == VERDICT_TO_COME ? NULL : load_verdict(submission);
    char *lines = copy_text(verdict, "check");
    cJSON_Delete(verdict);
    return lines;
}

void submission_free(Submission *submission) {
    char *owned[] = {submission->folder,  submission->file_name, submission->stamp, submission->digest,
                     submission->refusal, submission->version,   submission->cause, submission->likeness};
    for (int index = 0; index < COUNT_OF(owned); index++)
        free(owned[index]);
    *submission = (Submission){0};
}
