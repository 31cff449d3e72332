#include "referee/league/intake/examine.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/check/checks.h"
#include "referee/intake/unpack.h"

static void load_bot(Bot *entrant, const char *submission_folder, const char *name) {
    char *folder = path_join(submission_folder, KEPT_BOT);
    bot_from_unpacked(entrant, folder);
    free(entrant->name);
    entrant->name = copy_string(name);
    free(folder);
}

void examined_bot(Bot *entrant, const char *submission_folder, const char *name, const char *version) {
    load_bot(entrant, submission_folder, name);
    free(entrant->version);
    entrant->version = copy_string(version);
    entrant->is_built = true;
}

/* The league reads this folder outside the sandbox, so a build must leave nothing that could hang it or lead
 * it to another file. */
static TreeStep find_trap(void *problem, const char *path, const char *name, const struct stat *status) {
    bool is_link = S_ISLNK(status->st_mode);
    if (S_ISREG(status->st_mode) || S_ISDIR(status->st_mode) ||
        (is_link && !has_extension(path, "/bot.json")))
        return TREE_ENTER;
    problem_format(problem, EXIT_USAGE, "its build leaves %s as a %s; make it an ordinary file", name,
                   is_link ? "link" : "special file");
    return TREE_STOP;
}

/* Paths are shown as the author knows them, and not as they lie on this machine. */
static void add_for_author(cJSON *verdict, const char *key, const char *text, const char *folder) {
    Text shown = {0};
    for (const char *found; (found = strstr(text, folder));) {
        text_add_bytes(&shown, text, (size_t)(found - text));
        text = found + strlen(folder);
        text_add(&shown, *text == '/' ? "" : ".");
        text += *text == '/';
    }
    text_add(&shown, text);
    json_add_text(verdict, key, text_string(&shown));
    text_free(&shown);
}

static void describe_checks(Text *lines, const Bot *entrant, const cJSON *report) {
    static const char *const parts[][2] = {{"sent", "Sent:"}, {"problem", "Got: "}, {"cure", "Cure:"}};
    const cJSON *item = NULL;
    for (int index = 0; index < entrant->warnings.count; index++)
        text_printf(lines, "note  %s\n", entrant->warnings.at[index]);
    cJSON_ArrayForEach(item, json_field(report, "checks")) {
        text_printf(lines, "%s  %s\n", cJSON_IsTrue(json_field(item, "passed")) ? "ok  " : "FAIL",
                    json_text(item, "name"));
        for (int part = 0; part < COUNT_OF(parts); part++) {
            const char *text = json_text(item, parts[part][0]);
            if (text && text[0])
                text_printf(lines, "      %s %s%s", parts[part][1], text,
                            has_extension(text, "\n") ? "" : "\n");
        }
    }
    cJSON_ArrayForEach(item, json_field(report, "notes")) {
        if (cJSON_IsString(item) && words_find(&entrant->warnings, item->valuestring) < 0)
            text_printf(lines, "note  %s\n", item->valuestring);
    }
}

static bool build(Bot *entrant, const Submission *submission, const char *name, const char *folder,
                  const Preparer *preparer, Problem *problem) {
    char *entry = path_join(submission->folder, KEPT_ENTRY);
    tree_remove(folder);
    bool ok = entry_unpack(entry, folder, problem);
    free(entry);
    if (!ok)
        return false;
    load_bot(entrant, submission->folder, name);
    if (entrant->broken)
        return BAD_INPUT(problem, "%s", entrant->broken);
    return preparer_prepare(preparer, entrant, problem) && tree_walk(folder, find_trap, problem);
}

cJSON *examine_submission(const Submission *submission, const char *name, const Preparer *preparer,
                          Problem *problem) {
    char *folder = path_join(submission->folder, KEPT_BOT);
    Bot entrant = {0};
    cJSON *report = NULL;
    bool is_built = build(&entrant, submission, name, folder, preparer, problem);
    if (is_built && (check_quietly(&entrant, preparer->settings, &report), !report))
        problem_format(problem, EXIT_HOST, "its check could not be run");
    cJSON *verdict = report || problem->status != EXIT_HOST ? cJSON_CreateObject() : NULL;
    if (verdict) {
        const char *cause = report ? json_text(report, "cause") : problem->message;
        const cJSON *mean = json_field(json_field(report, "think_ms"), "mean");
        Text lines = {0};
        describe_checks(&lines, &entrant, report);
        json_add_text(verdict, "version", entrant.version);
        json_add_text(verdict, "likeness", entrant.likeness);
        if (cause)
            add_for_author(verdict, "cause", cause, folder);
        add_for_author(verdict, "check", text_string(&lines), folder);
        cJSON_AddNumberToObject(verdict, "think_ms", cJSON_IsNumber(mean) ? mean->valuedouble : 0);
        text_free(&lines);
        if (cause)
            tree_remove(folder);
        else
            disk_sync_tree(folder);
    }
    cJSON_Delete(report);
    bot_free(&entrant);
    free(folder);
    return verdict;
}
