#include "referee/roster/resolve.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"
#include "referee/roster/bundled.h"

#include <unistd.h>

static bool add_interpreter(const Bot *bot, const Language *language, const char *first_line, Words *argv,
                            Problem *problem) {
    bool wants_bash = language->id == LANGUAGE_SHELL && strstr(first_line, "bash");
    const char *name = wants_bash ? "bash" : language->tool;
    char *program = path_search(name, words_variable(&bot->env, "PATH"));
    if (!program)
        return NO_TOOL(problem, "a %s file needs %s, which is not on PATH; install it", language->extension,
                       name);
    words_adopt(argv, program);
    if (language->option)
        words_add(argv, language->option);
    return true;
}

static bool check_hash_bang(const char *word, char *line, Problem *problem) {
    if (has_extension(line, "\r"))
        return BAD_INPUT(problem,
                         "the #! line of %s ends in a carriage return; save the file with Unix line endings",
                         word);
    char *interpreter = line + 2 + strspn(line + 2, " \t");
    interpreter[strcspn(interpreter, " \t")] = '\0';
    if (interpreter[0] && !strchr(interpreter, '/'))
        return BAD_INPUT(problem, "the #! line of %s needs a full path; write #!/usr/bin/env %s", word,
                         interpreter);
    if (interpreter[0] == '/' && access(interpreter, X_OK) != 0)
        return BAD_INPUT(
            problem,
            "the #! line of %s names the interpreter %s, which is missing; install it or mend that line",
            word, interpreter);
    return true;
}

/* Adds the words that run the file at `path`, which the user called `word`. */
static bool add_file(const Bot *bot, const char *word, const char *path, Words *argv, Problem *problem) {
    FileStart start = file_start(path);
    char *line = start.text;
    line[strcspn(line, "\n")] = '\0';
    bool may_run = access(path, X_OK) == 0;
    bool has_hash_bang = starts_with(line, "#!");
    const Language *language = language_of(path);
    if (language && !language->is_compiled && !(may_run && has_hash_bang && !has_extension(line, "\r"))) {
        if (!add_interpreter(bot, language, line, argv, problem))
            return false;
    } else if (!may_run && !has_hash_bang && !starts_with(line, "\177ELF") && !is_source_name(path)) {
        return BAD_INPUT(problem,
                         "%s is no program: it is neither source code that flip7 can run, nor a zip or a "
                         "tar, nor executable",
                         word);
    } else if (!may_run) {
        return BAD_INPUT(
            problem, "%s is not executable; run chmod +x on it, compile it, or put its interpreter before it",
            word);
    } else if (starts_with(line, BYTE_ORDER_MARK "#!")) {
        return BAD_INPUT(problem, "a byte-order mark hides the #! line of %s; save the file without one",
                         word);
    } else if (has_hash_bang && !check_hash_bang(word, line, problem)) {
        return false;
    }
    words_add(argv, path);
    return true;
}

static bool refuse_missing(const char *dir, const char *word, const char *path, Problem *problem) {
    if (path_is_folder(path))
        return BAD_INPUT(problem, "%s is a folder; name the file to run", word);
    if (same_string(word, "human"))
        return BAD_INPUT(problem,
                         "a person can only take a seat in a single game; use `flip7 play human BOT...`");
    if (!strchr(word, '/') && (is_interpreter(word) || name_matches(word, BUILD_TOOLS)))
        return NO_TOOL(problem, "%s is not a file in %s, a bundled bot or a program on PATH; install it",
                       word, dir);
    if (strchr(word, '/'))
        return BAD_INPUT(problem, "there is no file %s; check the path", path);
    SCOPED_WORDS candidates = {0};
    for (const BundledBot *each = BUNDLED_BOTS; each->name; each++)
        words_add(&candidates, each->name);
    path_glob(&candidates, dir, "*");
    const char *nearest = words_nearest(&candidates, word);
    SCOPED char *cure = nearest ? format_string("did you mean %s?", nearest)
                                : copy_string("check the spelling, or see `flip7 bots`");
    return BAD_INPUT(problem, "%s is not a file in %s, a bundled bot or a program on PATH; %s", word, dir,
                     cure);
}

/* On Windows, Python 3 is called python or py. */
static char *find_program(const Bot *bot, const char *word) {
    const char *search_path = words_variable(&bot->env, "PATH");
    char *found = path_search(word, search_path);
    bool is_python = name_matches(word, (const char *const[]){"python", "py", "python.exe", "py.exe", NULL});
    return found || !is_python ? found : path_search("python3", search_path);
}

/* `is_bundled` is NULL where no bundled bot can be meant. */
static bool resolve(const Bot *bot, const char *dir, const Words *command, bool *is_bundled, Words *argv,
                    Problem *problem) {
    const char *word = command->at[0];
    SCOPED char *path = path_join(dir, word);
    char *found = NULL;
    bool ok = true;
    if (!(is_bundled && *is_bundled) && path_is_file(path)) {
        ok = add_file(bot, word, path, argv, problem);
    } else if (is_bundled && bundled_exists(word)) {
        *is_bundled = true;
        words_adopt(argv, bundled_path(word));
        ok = path_is_file(argv->at[0]) ||
             BAD_INPUT(problem, "the bundled bot %s is missing; install flip7 again", argv->at[0]);
    } else if (!strchr(word, '/') && (found = find_program(bot, word))) {
        words_adopt(argv, found);
    } else {
        ok = refuse_missing(dir, word, path, problem);
    }
    words_extend(argv, command, 1);
    return ok;
}

bool bot_resolve_build(const Bot *bot, const char *dir, Words *argv, Problem *problem) {
    return resolve(bot, dir, &bot->build, NULL, argv, problem);
}

bool bot_resolve(Bot *bot, const char *dir, Problem *problem) {
    if (!path_is_folder(dir))
        return BAD_INPUT(problem, "its folder %s is gone", dir);
    words_free(&bot->argv);
    return resolve(bot, dir, &bot->command, &bot->is_bundled, &bot->argv, problem);
}

/* Like an interpreter, a program on PATH belongs to the machine. */
static bool is_installed(const char *real, const char *dir) {
    SCOPED char *found = path_is_within(real, dir) ? NULL : path_search(strrchr(real, '/') + 1, NULL);
    SCOPED char *program = found ? path_real(found) : NULL;
    return same_string(program, real);
}

static void add_word(Scope *scope, const char *word) {
    SCOPED char *real = path_real_from(scope->dir, word);
    if (!path_is_file(real))
        words_add(&scope->words, word);
    else if (!is_installed(real, scope->dir) && !entry_is_output(real))
        words_add(&scope->named, real);
}

Scope bot_scope(const Bot *bot, const Words *rivals, bool is_sandboxed) {
    const char *home = bot->is_private ? bot->home : bot->dir;
    Scope scope = {.dir = copy_string(bot->dir),
                   .home = copy_unless_null(home),
                   .source = bot_is_lone_source(bot) ? copy_string(bot->origin) : NULL,
                   .has_build = bot->build.count > 0 && !bot->is_built,
                   .is_sandboxed = is_sandboxed,
                   .is_confined = bot->is_folder && (is_sandboxed || bot->is_private)};
    bool runs_own_file =
        !bot->is_folder && path_is_file(bot->argv.at[0]) && !bot_is_interpreter(bot, bot->argv.at[0]);
    SCOPED char *first = path_join(bot->dir, bot->command.at[0]);
    runs_own_file &= path_is_file(first);
    for (int index = bot->is_bundled || !path_is_file(first); index < bot->command.count; index++)
        if ((!bot->is_bundled || bot->is_folder) && !bot_is_interpreter(bot, bot->command.at[index]))
            add_word(&scope, bot->command.at[index]);
    for (int index = 0; index < bot->env.count && !bot->is_bundled; index++)
        words_add(&scope.words, strchr(bot->env.at[index], '=') + 1);
    /* As in `cargo run`, which names no file and uses the whole folder. */
    scope.is_folder =
        bot->is_folder || (scope.named.count == 0 && name_matches(bot->command.at[0], BUILD_TOOLS));
    const char *main = runs_own_file && scope.named.count > 0 ? scope.named.at[0] : bot_main_file(bot);
    bool is_rooted = !scope.is_folder && main && (runs_own_file || is_source_name(main));
    scope.root = is_rooted ? path_parent(main) : copy_string(bot->dir);
    scope.top = copy_string(bot->top ? bot->top : scope.root);
    if (!bot->is_built)
        words_extend(&scope.globs, &bot->files, 0);
    words_extend(&scope.rivals, rivals, 0);
    words_extend(&scope.rivals, &scope.named, 0);
    return scope;
}
