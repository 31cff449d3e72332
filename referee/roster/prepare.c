#include "referee/roster/prepare.h"

#include "referee/base/cache.h"
#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/quote.h"
#include "referee/process/log.h"
#include "referee/roster/build.h"
#include "referee/roster/launch.h"
#include "referee/roster/resolve.h"
#include "referee/roster/secrecy.h"
#include "referee/roster/version.h"

#include <fcntl.h>
#include <unistd.h>

enum { MOST_TRIES = 3 };

static const Sandbox *sandbox_of(const Preparer *preparer) {
    return preparer->settings->sandbox ? &preparer->sandbox : NULL;
}

static bool resolve_command(Bot *bot, Problem *problem) {
    if (!bot_resolve(bot, bot->dir, problem))
        return false;
    for (int index = bot->is_bundled; index < bot->argv.count; index++) {
        SCOPED char *path = path_join(bot->dir, bot->argv.at[index]);
        if (path_is_file(path) && !bot_is_interpreter(bot, path))
            words_adopt(&bot->named_files, path_real(path));
    }
    return true;
}

static bool lay_out(const Preparer *preparer, const Bot *bot, Snapshot *snapshot, Problem *problem) {
    const Sandbox *sandbox = sandbox_of(preparer);
    return snapshot->scope.has_build ? build_snapshot(snapshot, bot, preparer->settings, sandbox, problem)
                                     : snapshot_lay_out(snapshot, NULL, problem);
}

/* Variants of one folder share a snapshot only if they are built alike. The caller frees the key. */
static char *snapshot_key(const Bot *bot, const Scope *scope) {
    SCOPED char *key = scope_key(scope);
    if (!key || !scope->has_build || bot->extra_env.count == 0)
        return copy_unless_null(key);
    Digest digest;
    digest_start(&digest);
    digest_add(&digest, key);
    digest_add_words(&digest, &bot->extra_env);
    return digest_finish(&digest);
}

static bool take_snapshot(const Preparer *preparer, Bot *bot, const Words *rivals, Problem *problem) {
    for (int tries = 1;; tries++) {
        Scope scope = bot_scope(bot, rivals, preparer->settings->sandbox);
        SCOPED char *key = snapshot_key(bot, &scope);
        bool ok = !key || (bot->snapshot = snapshot_share(key)) ||
                  ((bot->snapshot = snapshot_take(&scope, key, bot->name, problem)) &&
                   lay_out(preparer, bot, bot->snapshot, problem));
        scope_free(&scope);
        if (ok)
            return true;
        bool is_stale = bot->snapshot && bot->snapshot->is_stale;
        snapshot_release(bot->snapshot);
        bot->snapshot = NULL;
        if (!is_stale || tries == MOST_TRIES)
            return false;
    }
}

/* A league's own copy of an entry. Only outside the sandbox could the bot change it, so only there does it
 * play from a snapshot. */
static bool identify_in_place(const Preparer *preparer, Bot *bot, Problem *problem) {
    bool ok = true;
    if (!bot->is_built) {
        Scope scope = bot_scope(bot, &(Words){0}, true);
        Manifest sources = {0};
        ok = manifest_make(&sources, &scope, &(Manifest){0}, problem) &&
             (bot->build.count == 0 ||
              build_run(bot, NULL, preparer->settings, sandbox_of(preparer), problem)) &&
             bot_resolve(bot, bot->dir, problem) && version_find(bot, &sources, "", problem);
        manifest_free(&sources);
        scope_free(&scope);
        bot->is_built = true;
    }
    return ok && (sandbox_of(preparer) || take_snapshot(preparer, bot, &(Words){0}, problem)) &&
           bot_resolve(bot, bot->dir, problem);
}

/* A folder's command may name what its build has yet to make, while a lone command says what its files are.
 */
static bool identify(const Preparer *preparer, Bot *bot, const Words *rivals, Problem *problem) {
    if (bot->is_private && !bot->origin)
        return identify_in_place(preparer, bot, problem);
    if ((!bot->is_folder && !bot->argv.count && !resolve_command(bot, problem)) ||
        !take_snapshot(preparer, bot, rivals, problem))
        return false;
    const char *mirror = bot->snapshot ? bot->snapshot->mirror : "";
    SCOPED char *dir = format_string("%s%s", mirror, bot->dir);
    bool ok = (!bot->is_folder || bot_resolve(bot, dir, problem)) &&
              version_find(bot, bot->snapshot ? &bot->snapshot->sources : &(Manifest){0}, mirror, problem);
    if (!ok)
        string_erase(problem->message, mirror);
    return ok;
}

static bool make_state(char **state, const Preparer *preparer, const Bot *bot, Problem *problem) {
    if (bot->is_bundled || sandbox_of(preparer))
        return true;
    if (!preparer->state)
        return (*state = cache_scratch(problem)) != NULL;
    Text path = {0};
    text_printf(&path, "%s/", preparer->state);
    quote_file_name(&path, bot->name);
    *state = text_take(&path);
    return folder_make(*state, problem);
}

static void prepare_bot(const Preparer *preparer, Bot *bot, const Words *rivals) {
    Problem problem;
    SCOPED char *state = NULL;
    if (!identify(preparer, bot, rivals, &problem) || !make_state(&state, preparer, bot, &problem) ||
        !bot_set_launch(bot, preparer->settings->memory_mb, state, sandbox_of(preparer), &problem))
        bot_mark_broken(bot, &problem);
}

static bool open_logs(Field *field, const char *folder, Problem *problem) {
    if (!folder_make(folder, problem))
        return false;
    for (int each = 0; each < field->count; each++) {
        field->at[each].log = log_path(folder, field->at[each].name);
        int file = open(field->at[each].log, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        if (file < 0)
            return FILE_FAILED(problem, "write", field->at[each].log);
        close(file);
    }
    return true;
}

/* In a class's worth of broken bots, later causes are cut to their first line so that all fit a Problem. */
bool field_check_unbroken(const Field *field, Problem *problem) {
    const size_t room = sizeof problem->message;
    SCOPED_TEXT causes = {0};
    int untold = 0;
    for (int each = 0; each < field->count; each++) {
        const char *cause = field->at[each].broken;
        if (!cause)
            continue;
        bool in_full = causes.length == 0 || causes.length + strlen(cause) < room / 2;
        size_t length = in_full ? strlen(cause) : strcspn(cause, "\n");
        if (in_full || causes.length + length < room - room / 8)
            text_printf(&causes, "%sthe bot %s cannot start: %.*s%s", causes.length ? "\nflip7: " : "",
                        field->at[each].name, (int)length, cause, cause[length] ? " ..." : "");
        else
            untold++;
    }
    if (untold > 0)
        text_printf(&causes, "\nflip7: %d more cannot start either", untold);
    return causes.length == 0 || BAD_INPUT(problem, "%s", causes.at);
}

/* Adds the file, archive or folder that each bot was named by. */
static void find_rivals(Words *rivals, Field *field) {
    FOR_EACH (Bot, bot, field->at, field->count) {
        Problem problem;
        if (bot->is_folder)
            words_add(rivals, bot->origin ? bot->origin : bot->dir);
        else if (bot->broken || bot->is_person)
            continue;
        else if (!resolve_command(bot, &problem))
            bot_mark_broken(bot, &problem);
        else if (bot->named_files.count > 0)
            words_add(rivals, bot_main_file(bot));
    }
}

/* The sandbox shows a bot all of its copy, so a mere mention must bring no rival or secret into that. */
static void withhold_from_copies(Field *field, const Words *rivals, const Words *secrets) {
    SCOPED_WORDS withheld = {0};
    words_extend(&withheld, rivals, 0);
    for (int index = 0; index < secrets->count; index++)
        words_adopt(&withheld, path_real(secrets->at[index]));
    FOR_EACH (Bot, bot, field->at, field->count)
        bot_withhold(bot, &withheld);
}

/* The machine's failure is no reason to leave a bot out, so it ends the run even under --skip-broken. */
static bool prepare_bots(const Preparer *preparer, Field *field, const Words *rivals, bool with_build,
                         Problem *problem) {
    FOR_EACH (Bot, bot, field->at, field->count) {
        if (!bot->broken && !bot->is_person && (bot->build.count > 0) == with_build) {
            prepare_bot(preparer, bot, rivals);
            for (int index = 0; index < bot->warnings.count; index++)
                notice("warning: the bot %s: %s", bot->name, bot->warnings.at[index]);
        }
        if (bot->blame == BLAME_MACHINE)
            return HOST_FAILED(problem, "the bot %s cannot start: %s", bot->name, bot->broken);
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

bool preparer_prepare(const Preparer *preparer, Bot *bot, Problem *problem) {
    const Settings *settings = preparer->settings;
    Field alone = {bot, 1};
    if (!bot->broken)
        prepare_bot(preparer, bot, &(Words){0});
    if (bot->broken) {
        problem_format(problem, bot->blame == BLAME_BOT ? EXIT_USAGE : EXIT_HOST, "%s", bot->broken);
        return false;
    }
    return !settings->logs || open_logs(&alone, settings->logs, problem);
}

/* Builds come last, so that a slip in another bot's name shows at once, and so that no build runs before
 * the sandbox's secrets are known to be safe. */
bool preparer_prepare_field(const Preparer *preparer, Field *field, const Words *secrets, Problem *problem) {
    const Settings *settings = preparer->settings;
    SCOPED_WORDS rivals = {0};
    find_rivals(&rivals, field);
    if (settings->sandbox)
        withhold_from_copies(field, &rivals, secrets);
    return prepare_bots(preparer, field, &rivals, false, problem) &&
           (!settings->sandbox ||
            secrecy_check(&preparer->sandbox, field, secrets, settings->logs, problem)) &&
           prepare_bots(preparer, field, &rivals, true, problem) &&
           (!settings->logs || open_logs(field, settings->logs, problem));
}

bool field_prepare(Field *field, const Settings *settings, const Words *secrets, Problem *problem) {
    Preparer preparer;
    bool ok = preparer_open(&preparer, settings, problem) &&
              preparer_prepare_field(&preparer, field, secrets, problem);
    preparer_close(&preparer);
    return ok;
}
