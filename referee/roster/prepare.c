#include "referee/roster/prepare.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/process/log.h"
#include "referee/roster/launching.h"
#include "referee/roster/resolve.h"
#include "referee/roster/secrecy.h"
#include "referee/roster/version.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct {
    const Bot *entrant;
    const Preparer *preparer;
} Task;

static const Sandbox *sandbox_of(const Preparer *preparer) {
    return preparer->settings->sandbox ? &preparer->sandbox : NULL;
}

static bool build(void *context, Problem *problem) {
    const Task *task = context;
    return launching_build(task->entrant, task->preparer->settings, sandbox_of(task->preparer), problem);
}

static bool is_shown(void *context, const char *path) {
    const Task *task = context;
    return !sandbox_of(task->preparer) || secrecy_can_read(task->entrant, path);
}

static void warn_of_missed_files(Bot *entrant) {
    const Parts *parts = &entrant->code->parts;
    if (parts->is_cut_short && entrant->files.count == 0)
        words_add(&entrant->warnings, "its folder holds too many files for its version to cover them all; "
                                      "list its own under \"files\" in bot.json");
    for (int index = 0; index < parts->count; index++) {
        const Part *part = &parts->at[index];
        if (part->kind == PART_CODE && part->is_reached && !part->is_named && !part->counts &&
            part->name[0] != '/') {
            words_adopt(&entrant->warnings,
                        format_string("it uses %s, which \"files\" in its bot.json leaves out, so an edit "
                                      "there makes no new version; list it, or take \"files\" out",
                                      part->name));
            return;
        }
    }
}

static bool open_code(const Preparer *preparer, Bot *entrant, Problem *problem) {
    Task task = {entrant, preparer};
    Subject subject = entrant_subject(entrant, !preparer->settings->sandbox);
    CodeHooks hooks = {entrant->build.count > 0 && !entrant->is_built ? build : NULL, is_shown, &task,
                       preparer->settings->build_ms};
    entrant->code = code_open(&subject, &hooks, problem);
    if (entrant->code)
        warn_of_missed_files(entrant);
    return entrant->code != NULL;
}

/* A folder's command may name what its build has yet to make, while a lone command says what its files are.
 */
static bool identify(const Preparer *preparer, Bot *entrant, Problem *problem) {
    if (entrant->is_built && entrant->version)
        return bot_resolve(entrant, problem);
    bool ok = entrant->is_folder ? open_code(preparer, entrant, problem) && bot_resolve(entrant, problem)
                                 : bot_resolve(entrant, problem) && open_code(preparer, entrant, problem);
    return ok && bot_find_version(entrant, problem);
}

static void prepare_bot(const Preparer *preparer, Bot *entrant) {
    Problem problem;
    if (identify(preparer, entrant, &problem))
        launching_set(entrant, preparer->settings, sandbox_of(preparer));
    else
        bot_mark_broken(entrant, &problem);
}

static bool open_logs(Field *field, const char *folder, Problem *problem) {
    if (!folder_make(folder, problem))
        return false;
    for (int bot = 0; bot < field->count; bot++) {
        field->at[bot].log = log_path(folder, field->at[bot].name);
        int file = open(field->at[bot].log, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        if (file < 0)
            return FILE_FAILED(problem, "write", field->at[bot].log);
        close(file);
    }
    return true;
}

/* In a class's worth of broken bots, later causes are cut to their first line so that all fit a Problem. */
bool field_check_unbroken(const Field *field, Problem *problem) {
    const size_t room = sizeof problem->message;
    Text causes = {0};
    int untold = 0;
    for (int bot = 0; bot < field->count; bot++) {
        const char *cause = field->at[bot].broken;
        if (!cause)
            continue;
        bool in_full = causes.length == 0 || causes.length + strlen(cause) < room / 2;
        size_t length = in_full ? strlen(cause) : strcspn(cause, "\n");
        if (in_full || causes.length + length < room - room / 8)
            text_printf(&causes, "%sthe bot %s cannot start: %.*s%s", causes.length ? "\nflip7: " : "",
                        field->at[bot].name, (int)length, cause, cause[length] ? " ..." : "");
        else
            untold++;
    }
    if (untold > 0)
        text_printf(&causes, "\nflip7: %d more cannot start either", untold);
    bool unbroken = causes.length == 0 || BAD_INPUT(problem, "%s", causes.at);
    text_free(&causes);
    return unbroken;
}

/* Builds come last, so that a slip in another bot's name shows at once, and so that no build runs before
 * the sandbox's secrets are known to be safe. */
static bool prepare_bots(const Preparer *preparer, Field *field, bool with_build, Problem *problem) {
    for (int bot = 0; bot < field->count; bot++) {
        Bot *entrant = &field->at[bot];
        if (entrant->broken || entrant->is_person || (entrant->build.count > 0) != with_build)
            continue;
        prepare_bot(preparer, entrant);
        for (int index = 0; index < entrant->warnings.count; index++)
            notice("warning: the bot %s: %s", entrant->name, entrant->warnings.at[index]);
    }
    return preparer->settings->skip_broken || field_check_unbroken(field, problem);
}

bool preparer_open(Preparer *preparer, const Settings *settings, Problem *problem) {
    *preparer = (Preparer){.settings = settings};
    return !settings->sandbox || sandbox_open(&preparer->sandbox, &settings->sandbox_read, problem);
}

void preparer_close(Preparer *preparer) {
    sandbox_close(&preparer->sandbox);
}

bool preparer_prepare(const Preparer *preparer, Bot *entrant, Problem *problem) {
    const Settings *settings = preparer->settings;
    Field alone = {entrant, 1};
    if (!entrant->broken)
        prepare_bot(preparer, entrant);
    if (entrant->broken)
        return BAD_INPUT(problem, "%s", entrant->broken);
    return !settings->logs || open_logs(&alone, settings->logs, problem);
}

bool field_prepare(Field *field, const Settings *settings, const Words *secrets, Problem *problem) {
    Preparer preparer;
    bool ok =
        preparer_open(&preparer, settings, problem) && prepare_bots(&preparer, field, false, problem) &&
        (!settings->sandbox || secrecy_check(&preparer.sandbox, field, secrets, settings->logs, problem)) &&
        prepare_bots(&preparer, field, true, problem) &&
        (!settings->logs || open_logs(field, settings->logs, problem));
    preparer_close(&preparer);
    return ok;
}
