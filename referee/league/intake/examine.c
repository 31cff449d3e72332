#include "referee/league/intake/examine.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"
#include "referee/check/checks.h"
#include "referee/intake/language.h"
#include "referee/intake/unpack.h"
#include "referee/league/store/folder.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_LOG_READ = 1 << 16, LONGEST_ERROR = 300 };

/* Without a version, it is yet to be built. */
void examined_bot(Bot *bot, const char *folder, const char *name, const char *version) {
    bot_from_unpacked(bot, path_in(folder, KEPT_BOT).text);
    replace_string(&bot->name, name);
    replace_string(&bot->version, version);
    bot->is_built = version != NULL;
}

/* A path within the bot's folder is shown from there, and any other by its last part. A flag in brackets
 * goes. */
static void add_without_paths(Text *out, const char *text, const char *bot_folder) {
    for (const char *next = text; *next;) {
        const char *slash = next + (*next == '/' ? strcspn(next, " \n'\"():,") : 0);
        while (slash > next && *slash != '/')
            slash--;
        bool starts_word = next == text || strchr(" \n'\"(=", next[-1]);
        if (starts_with(next, bot_folder)) {
            next += strlen(bot_folder);
            text_add(out, *next == '/' ? "" : ".");
            next += *next == '/';
        } else if (starts_word && *next == '/' && slash > next + 1) {
            next = slash + 1;
        } else if (starts_with(next, " (--") && next[2 + strcspn(next + 2, " )")] == ')') {
            next = strchr(next, ')') + 1;
        } else {
            text_add_char(out, *next++);
        }
    }
}

/* The line on which a language names what went wrong, or NULL. Python's is the last of a traceback, and a
 * compiler's first is the cause of the rest. */
static char *find_error(const char *text) {
    static const char *const marks[] = {"Error:", "Error [", "Exception:", "Exception in",
                                        "error:", "error[",  "panic"};
    const char *found = NULL;
    for (int mark = 0; !found && mark < COUNT_OF(marks); mark++)
        for (const char *next = text; (next = strstr(next, marks[mark])) && (mark == 0 || !found); next++)
            found = next;
    while (found && found > text && found[-1] != '\n')
        found--;
    found = found ? found + strspn(found, " \t") : NULL;
    return found ? format_string("%.*s", (int)least_of((int64_t)strcspn(found, "\n"), LONGEST_ERROR), found)
                 : NULL;
}

bool cause_lacks_library(const char *cause) {
    return strstr(cause, "No module named") || strstr(cause, "find module") ||
           strstr(cause, "cannot open shared object");
}

char *cause_for_author(const char *cause, const char *log, const char *bot_folder) {
    const char *quoted = strstr(cause, "\n  ");
    SCOPED char *error = quoted ? find_error(quoted) : NULL;
    error = error || !quoted ? error : find_error(log);
    SCOPED char *whole = format_string("%s%s%s", error ? error : "", error ? "\n" : "", cause);
    Text shown = {0};
    add_without_paths(&shown, whole, bot_folder);
    return text_take(&shown);
}

static void describe_checks(Text *lines, const Bot *bot, const cJSON *report) {
    static const char *const parts[][2] = {{"sent", "Sent:"}, {"problem", "Got: "}, {"cure", "Cure:"}};
    const cJSON *item = NULL;
    for (int index = 0; index < bot->warnings.count; index++)
        text_printf(lines, "note  %s\n", bot->warnings.at[index]);
    cJSON_ArrayForEach(item, json_field(report, "checks")) {
        text_printf(lines, "%s  %s\n", cJSON_IsTrue(json_field(item, "passed")) ? "ok  " : "FAIL",
                    json_text(item, "name"));
        /* A bot that crashed has told its own cause, and a guess at the cure would mislead. */
        bool has_crashed = json_text(item, "problem") && starts_with(json_text(item, "problem"), "crash");
        for (int part = 0; part < COUNT_OF(parts) - has_crashed; part++) {
            const char *text = json_text(item, parts[part][0]);
            if (text && text[0])
                text_printf(lines, "      %s %s%s", parts[part][1], text,
                            has_extension(text, "\n") ? "" : "\n");
        }
    }
    cJSON_ArrayForEach(item, json_field(report, "notes")) {
        if (cJSON_IsString(item) && words_find(&bot->warnings, item->valuestring) < 0)
            text_printf(lines, "note  %s\n", item->valuestring);
    }
}

/* In the words of the interpreters, compilers and linkers. */
static bool lacks_a_part(const char *cause) {
    static const char *const marks[] = {"no such file",     "file not found",   "undefined reference",
                                        "undefined symbol", "undefined: ",      "find symbol",
                                        "does not exist",   "unresolved import"};
    for (int mark = 0; mark < COUNT_OF(marks); mark++)
        if (strcasestr(cause, marks[mark]))
            return true;
    return cause_lacks_library(cause);
}

/* Handing in one file of a starter is the likeliest mistake. */
static void add_cause(cJSON *verdict, const char *cause, const char *folder) {
    SCOPED_TEXT told = {0};
    SCOPED_WORDS names = {0};
    text_add(&told, cause);
    tree_list(&names, path_in(folder, KEPT_ENTRY).text);
    if (names.count == 1 && language_handed_in(names.at[0]) && lacks_a_part(cause))
        text_printf(&told,
                    "\nOnly %s was handed in. If it needs other files of yours or of a starter, hand "
                    "in the whole folder, as a zip.",
                    names.at[0]);
    json_add_text(verdict, "cause", told.at);
}

static cJSON *make_verdict(const Bot *bot, const char *folder, const cJSON *report, const char *failure) {
    Path built = path_in(folder, KEPT_BOT);
    const char *cause = report ? json_text(report, "cause") : failure;
    const cJSON *mean = json_field(json_field(report, "think_ms"), "mean");
    SCOPED_TEXT lines = {0};
    SCOPED_TEXT shown = {0};
    describe_checks(&lines, bot, report);
    add_without_paths(&shown, text_string(&lines), built.text);
    cJSON *verdict = cJSON_CreateObject();
    json_add_text(verdict, "version", bot->version);
    json_add_text(verdict, "likeness", bot->likeness);
    json_add_text(verdict, "check", text_string(&shown));
    cJSON_AddNumberToObject(verdict, "think_ms", cJSON_IsNumber(mean) ? mean->valuedouble : 0);
    if (cause) {
        SCOPED_TEXT log = {0};
        if (bot->log)
            tree_read_start(&log, bot->log, MOST_LOG_READ);
        SCOPED char *told = cause_for_author(cause, text_string(&log), built.text);
        add_cause(verdict, told, folder);
        cJSON_AddBoolToObject(
            verdict, "starts",
            cJSON_IsTrue(json_field(cJSON_GetArrayItem(json_field(report, "checks"), 0), "passed")));
    }
    return verdict;
}

/* A tool that the machine lacks is a verdict: the entry is examined again once the machine changes. Frees the
 * bot. */
static cJSON *check_bot(Bot *bot, bool is_ready, const char *folder, const Preparer *preparer,
                        Problem *problem) {
    SCOPED_JSON report = NULL;
    if (is_ready) {
        bot->log = path_join(folder, "check.log");
        check_quietly(bot, preparer->settings, &report);
        if (!report)
            problem_format(problem, EXIT_HOST, "its check could not be run");
    }
    bool has_verdict = report || problem->status != EXIT_HOST || bot->blame == BLAME_MISSING_TOOL;
    cJSON *verdict = has_verdict ? make_verdict(bot, folder, report, problem->message) : NULL;
    if (bot->log)
        unlink(bot->log);
    bot_free(bot);
    return verdict;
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

/* It must also start as the league will load it, from what its build has left. */
static bool is_clear_after_build(const Bot *built, const char *folder, const Preparer *preparer,
                                 Problem *problem) {
    Bot loaded = {0};
    examined_bot(&loaded, folder, built->name, built->version);
    bool ok =
        preparer_prepare(preparer, &loaded, problem) ||
        BAD_INPUT(problem, "after its build, it is no longer clear what to run; add a bot.json that the "
                           "build leaves alone");
    bot_free(&loaded);
    return ok;
}

cJSON *examine_entry(const char *folder, const char *name, const Preparer *preparer, Problem *problem) {
    Path built = path_in(folder, KEPT_BOT);
    Bot bot = {0};
    tree_remove(built.text);
    bool is_ready = entry_unpack(path_in(folder, KEPT_ENTRY).text, built.text, problem);
    if (is_ready)
        examined_bot(&bot, folder, name, NULL);
    is_ready = is_ready && preparer_prepare(preparer, &bot, problem) &&
               tree_walk(built.text, find_trap, problem) &&
               is_clear_after_build(&bot, folder, preparer, problem);
    cJSON *verdict = check_bot(&bot, is_ready, folder, preparer, problem);
    if (verdict && !json_text(verdict, "cause"))
        disk_sync_tree(built.text);
    else
        tree_remove(built.text);
    return verdict;
}

static bool starts(const cJSON *verdict) {
    return verdict && (!json_text(verdict, "cause") || cJSON_IsTrue(json_field(verdict, "starts")));
}

/* A new build is tried in the old one's place, since a program may hold its own path. The old one comes back
 * if that does no better. */
static cJSON *build_again(const Entry *entry, const char *name, const Preparer *preparer, Problem *problem) {
    Path built = path_in(entry->folder, KEPT_BOT);
    Path aside = path_in(entry->folder, KEPT_BOT ".old");
    rename(built.text, aside.text);
    cJSON *verdict = examine_entry(entry->folder, name, preparer, problem);
    if (!path_is_folder(built.text))
        rename(aside.text, built.text);
    tree_remove(aside.text);
    return verdict;
}

cJSON *examine_again(const Entry *entry, const char *name, const Preparer *preparer, Problem *problem) {
    Bot bot = {0};
    examined_bot(&bot, entry->folder, name, entry->version);
    bool needs_build = bot.build.count > 0 || bot.broken;
    cJSON *verdict =
        check_bot(&bot, preparer_prepare(preparer, &bot, problem), entry->folder, preparer, problem);
    if (verdict && needs_build && !starts(verdict)) {
        cJSON_Delete(verdict);
        verdict = build_again(entry, name, preparer, problem);
    }
    const char *kept[][2] = {{"version", entry->version}, {"likeness", entry->likeness}};
    for (int index = 0; verdict && index < COUNT_OF(kept); index++) {
        cJSON_DeleteItemFromObjectCaseSensitive(verdict, kept[index][0]);
        json_add_text(verdict, kept[index][0], kept[index][1]);
    }
    return verdict;
}
