#include "referee/roster/prepare.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/process/job.h"
#include "referee/process/log.h"
#include "referee/roster/resolve.h"
#include "referee/roster/secrecy.h"

#include <fcntl.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it.

/* Compilers need more than the bots that they build. */
enum { BUILD_MEMORY_MB = 4096 };

static void set_environment(Launch *launch, const Entrant *entrant, bool inherits) {
    for (char **variable = environ; inherits && *variable; variable++)
        if (!starts_with(*variable, "PWD="))
            words_add(&launch->env, *variable);
    words_set_variable(&launch->env, "PYTHONUNBUFFERED=1");
    words_set_variable(&launch->env, "PYTHONHASHSEED=0");
    if (launch->memory_mb && !words_variable(&launch->env, "JAVA_TOOL_OPTIONS"))
        /* Java sizes its heap by the machine, and would not start under the limit. */
        words_adopt(&launch->env, format_string("JAVA_TOOL_OPTIONS=-Xmx%lldm -XX:+UseSerialGC",
                                                (long long)launch->memory_mb / 2));
    for (int index = 0; index < entrant->env.count; index++)
        words_set_variable(&launch->env, entrant->env.at[index]);
}

/* `sandbox` is NULL outside one. */
static void finish_launch(Launch *launch, const Entrant *entrant, const Sandbox *sandbox, bool is_build) {
    launch->dir = copy_string(entrant->dir);
    set_environment(launch, entrant, !sandbox);
    if (!sandbox)
        return;
    Words own = {0};
    secrecy_own_paths(&own, entrant);
    if (entrant->is_bundled && !is_build)
        words_add(&own, entrant->argv.at[0]);
    sandbox_wrap(sandbox, launch, &own, is_build);
    words_free(&own);
}

static bool build(const Entrant *entrant, const Settings *settings, const Sandbox *sandbox,
                  Problem *problem) {
    Launch launch = {0};
    Text command = {0};
    Text output = {0};
    if (sandbox)
        launch.memory_mb = settings->memory_mb > BUILD_MEMORY_MB ? settings->memory_mb : BUILD_MEMORY_MB;
    bool ok = entrant_resolve_build(entrant, &launch.argv, problem) ||
              PROBLEM_IN(problem, "its build cannot start: ");
    if (ok) {
        finish_launch(&launch, entrant, sandbox, true);
        words_join(&command, &entrant->build);
        ok = job_run(&launch, settings->build_ms, &output) ||
             BAD_INPUT(problem, "its build (%s) %s", command.at, text_string(&output));
    }
    launch_free(&launch);
    text_free(&command);
    text_free(&output);
    return ok;
}

static bool is_built_already(const Field *field, int bot) {
    for (int earlier = 0; earlier < bot; earlier++)
        if (field->at[earlier].is_folder && !field->at[earlier].broken &&
            same_string(field->at[earlier].dir, field->at[bot].dir))
            return true;
    return false;
}

static void prepare_bot(Field *field, int bot, const Settings *settings, const Sandbox *sandbox) {
    Entrant *entrant = &field->at[bot];
    Problem problem;
    bool needs_build = entrant->build.count > 0 && !is_built_already(field, bot);
    if ((needs_build && !build(entrant, settings, sandbox, &problem)) ||
        !entrant_resolve(entrant, &problem) || !entrant_find_version(entrant, &problem)) {
        entrant_mark_broken(entrant, &problem);
        return;
    }
    entrant->launch.memory_mb = settings->memory_mb;
    words_extend(&entrant->launch.argv, &entrant->argv, 0);
    finish_launch(&entrant->launch, entrant, sandbox, false);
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
static bool prepare_bots(Field *field, const Settings *settings, const Sandbox *sandbox, bool with_build,
                         Problem *problem) {
    for (int bot = 0; bot < field->count; bot++) {
        const Entrant *entrant = &field->at[bot];
        if (!entrant->broken && !entrant->is_person && (entrant->build.count > 0) == with_build)
            prepare_bot(field, bot, settings, sandbox);
    }
    return settings->skip_broken || field_check_unbroken(field, problem);
}

bool field_prepare(Field *field, const Settings *settings, const Words *secrets, Problem *problem) {
    Sandbox opened = {0};
    const Sandbox *sandbox = settings->sandbox ? &opened : NULL;
    bool ok = (!sandbox || sandbox_open(&opened, &settings->sandbox_read, problem)) &&
              prepare_bots(field, settings, sandbox, false, problem) &&
              (!sandbox || secrecy_check(sandbox, field, secrets, settings->logs, problem)) &&
              prepare_bots(field, settings, sandbox, true, problem) &&
              (!settings->logs || open_logs(field, settings->logs, problem));
    sandbox_close(&opened);
    return ok;
}
