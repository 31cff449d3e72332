#include "referee/roster/launch.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"
#include "referee/roster/snapshot.h"

/* A script that stands alone runs in the real folder, where what it writes shows at once. Any other bot could
 * open its own files by a relative name, so it runs in the mirror. */
static bool runs_in_mirror(const Snapshot *snapshot) {
    bool has_neighbours = snapshot->scope.is_folder;
    for (int index = 0; !has_neighbours && index < snapshot->sources.count; index++) {
        const Item *item = &snapshot->sources.at[index];
        has_neighbours =
            item->label && words_find(&snapshot->scope.named, item->source ? item->source : item->path) < 0;
    }
    return has_neighbours;
}

static bool holds_counted_files(const Manifest *sources, const Item *folder) {
    for (int index = 0; index < sources->count; index++)
        if (sources->at[index].label && path_is_within(sources->at[index].path, folder->path))
            return true;
    return false;
}

/* A word that names one of the bot's files, as a whole or after an equals sign, is led to the copy. */
static char *in_snapshot(const Bot *bot, const char *word, bool is_in_mirror) {
    const Snapshot *snapshot = bot->snapshot;
    const char *values[] = {word, strchr(word, '=') ? strchr(word, '=') + 1 : ""};
    for (int index = 0; snapshot && !bot_is_interpreter(bot, word) && index < COUNT_OF(values); index++) {
        const char *value = values[index];
        const Item *item = manifest_find_word(&snapshot->sources, bot->dir, value);
        if (!item || (item->kind == ITEM_FOLDER && !holds_counted_files(&snapshot->sources, item)))
            continue;
        SCOPED char *path = path_join(bot->dir, value);
        bool is_plain = value[0] != '/' && is_in_mirror && (bot->is_folder || same_string(path, item->path));
        if (!is_plain && (value[0] == '/' || item->kind == ITEM_FILE))
            return format_string("%.*s%s%s", (int)(value == word ? 0 : value - word), word, snapshot->mirror,
                                 item->path);
    }
    return copy_string(word);
}

static void show(Words *shown, const char *start, const char *path, const char *inside) {
    words_adopt(shown, format_string("%s%s", start, path));
    words_add(shown, inside);
}

static bool refuse_hidden(const char *interpreter, const char *real, Problem *problem) {
    SCOPED char *folder = path_parent(real);
    SCOPED char *prefix = has_extension(folder, "/bin") ? path_parent(folder) : copy_string(folder);
    SCOPED_TEXT word = {0};
    quote_shell(&word, prefix);
    return BAD_INPUT(problem,
                     "the sandbox hides its interpreter %s; show that to every bot with --sandbox-read %s",
                     interpreter, word.at);
}

/* An interpreter that the user gave by its path comes with its virtual environment. */
static bool show_interpreter(Words *shown, Bot *bot, const Sandbox *sandbox, Problem *problem) {
    char **program = bot->launch.argv.at;
    if (!program || bot->is_folder || !bot_is_interpreter(bot, *program) ||
        !strchr(bot->command.at[0], '/') || !is_interpreter(bot->command.at[0]) ||
        words_find(&sandbox->toolchains.shims, *program) >= 0)
        return true;
    SCOPED char *given = path_parent(*program);
    SCOPED char *folder = path_real(given);
    SCOPED char *prefix = path_parent(folder);
    char *path = format_string("%s%s", folder, strrchr(*program, '/'));
    SCOPED char *real = path_real(path);
    bool has_environment = entry_is_environment(prefix) && !path_is_within(bot->dir, prefix);
    if (has_environment)
        show(shown, "", prefix, prefix);
    bool ok = true;
    const char *needed[] = {path, real};
    for (int index = 0; ok && index < COUNT_OF(needed); index++)
        ok = sandbox_exposes(sandbox, needed[index]) ||
             (has_environment && path_is_within(needed[index], prefix)) ||
             (bot->owns_dir && path_is_within(needed[index], bot->dir)) ||
             refuse_hidden(path, needed[index], problem);
    free(*program);
    *program = path;
    return ok;
}

/* A folder's command was written by its author, so the files that it names are not thereby shown. */
static void show_own_files(Words *shown, const Bot *bot) {
    const Snapshot *snapshot = bot->snapshot;
    if (bot->owns_dir)
        show(shown, snapshot ? snapshot->mirror : "", bot->dir, bot->dir);
    if (bot->owns_dir && snapshot) {
        SCOPED char *uncovered = format_string("%s%s", snapshot->outside, bot->dir);
        show(shown, "", bot->dir, uncovered);
    }
    for (int index = 0; !bot->is_folder && index < bot->argv.count; index++) {
        SCOPED char *path = path_join(bot->dir, bot->argv.at[index]);
        SCOPED char *real = path_real(path);
        if (words_find(&bot->named_files, real) >= 0 && !(bot->owns_dir && path_is_within(real, bot->dir)))
            show(shown, snapshot && manifest_find(&snapshot->sources, real) ? snapshot->mirror : "", real,
                 path);
    }
    if (bot->is_bundled)
        show(shown, "", bot->argv.at[0], bot->argv.at[0]);
}

static bool launch_in_sandbox(Bot *bot, const Sandbox *sandbox, Problem *problem) {
    Launch *launch = &bot->launch;
    SCOPED_WORDS shown = {0};
    launch->dir = copy_string(bot->dir);
    words_extend(&launch->argv, &bot->argv, 0);
    for (int index = 0; bot->snapshot && index < launch->argv.count; index++)
        string_erase(launch->argv.at[index], bot->snapshot->mirror);
    launch_set_environment(launch, &bot->env, false);
    show_own_files(&shown, bot);
    bool ok = show_interpreter(&shown, bot, sandbox, problem);
    sandbox_wrap(sandbox, launch, &shown, false);
    return ok;
}

bool bot_set_launch(Bot *bot, int64_t memory_mb, const char *state, const Sandbox *sandbox,
                    Problem *problem) {
    Launch *launch = &bot->launch;
    *launch = (Launch){.memory_mb = memory_mb};
    if (sandbox)
        return launch_in_sandbox(bot, sandbox, problem);
    bool is_in_mirror = bot->snapshot && runs_in_mirror(bot->snapshot);
    launch->mirror = bot->snapshot ? copy_string(bot->snapshot->mirror) : NULL;
    launch->dir = format_string("%s%s", is_in_mirror ? launch->mirror : "", bot->dir);
    for (int index = 0; index < bot->argv.count; index++)
        words_adopt(&launch->argv, in_snapshot(bot, bot->argv.at[index], is_in_mirror));
    SCOPED_WORDS env = {0};
    for (int index = 0; index < bot->env.count; index++)
        words_adopt(&env, in_snapshot(bot, bot->env.at[index], is_in_mirror));
    if (state)
        words_adopt(&env, format_string("FLIP7_STATE=%s", state));
    launch_set_environment(launch, &env, true);
    return true;
}
