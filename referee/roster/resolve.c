#include "referee/roster/resolve.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/roster/bundled.h"

#include <stdio.h>
#include <unistd.h>

static bool add_interpreter(const Bot *entrant, const Language *language, const char *first_line,
                            Words *argv, Problem *problem) {
    bool wants_bash = language->id == LANGUAGE_SHELL && strstr(first_line, "bash");
    const char *name = wants_bash ? "bash" : language->tool;
    char *program = path_search(name, words_variable(&entrant->env, "PATH"));
    if (!program)
        return BAD_INPUT(problem, "a %s file needs %s, which is not on PATH; install it", language->extension,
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
static bool add_file(const Bot *entrant, const char *word, const char *path, Words *argv,
                     Problem *problem) {
    char line[256] = "";
    FILE *file = fopen(path, "rb");
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        line[strcspn(line, "\n")] = '\0';
        fclose(file);
    }
    bool may_run = access(path, X_OK) == 0;
    bool has_hash_bang = starts_with(line, "#!");
    const Language *language = language_of(path);
    if (language && !language->is_compiled && !(may_run && has_hash_bang && !has_extension(line, "\r"))) {
        if (!add_interpreter(entrant, language, line, argv, problem))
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

static bool refuse_missing(const Bot *entrant, const char *word, const char *path, Problem *problem) {
    if (path_is_folder(path))
        return BAD_INPUT(problem, "%s is a folder; name the file to run", word);
    if (same_string(word, "human"))
        return BAD_INPUT(problem,
                         "a person can only take a seat in a single game; use `flip7 play human BOT...`");
    Words candidates = {0};
    for (const BundledBot *bot = BUNDLED_BOTS; bot->name; bot++)
        words_add(&candidates, bot->name);
    path_glob(&candidates, entrant->dir, "*");
    const char *nearest = words_nearest(&candidates, word);
    char *cure = nearest ? format_string("did you mean %s?", nearest)
                         : copy_string("check the spelling, or see `flip7 bots`");
    if (strchr(word, '/'))
        problem_format(problem, EXIT_USAGE, "there is no file %s; check the path", path);
    else
        problem_format(problem, EXIT_USAGE, "%s is not a file in %s, a bundled bot or a program on PATH; %s",
                       word, entrant->dir, cure);
    free(cure);
    words_free(&candidates);
    return false;
}

/* On Windows, Python 3 is called python or py. */
static char *find_program(const Bot *entrant, const char *word) {
    const char *search_path = words_variable(&entrant->env, "PATH");
    char *found = path_search(word, search_path);
    bool is_python = name_matches(word, (const char *const[]){"python", "py", "python.exe", "py.exe", NULL});
    return found || !is_python ? found : path_search("python3", search_path);
}

/* `is_bundled` is NULL where no bundled bot can be meant. */
static bool resolve(const Bot *entrant, const Words *command, bool *is_bundled, Words *argv,
                    Problem *problem) {
    const char *word = command->at[0];
    char *path = path_join(entrant->dir, word);
    char *found = NULL;
    bool ok = true;
    if (!(is_bundled && *is_bundled) && path_is_file(path)) {
        ok = add_file(entrant, word, path, argv, problem);
    } else if (is_bundled && bundled_exists(word)) {
        *is_bundled = true;
        words_adopt(argv, bundled_path(word));
        ok = path_is_file(argv->at[0]) ||
             BAD_INPUT(problem, "the bundled bot %s is missing; install flip7 again", argv->at[0]);
    } else if (!strchr(word, '/') && (found = find_program(entrant, word))) {
        words_adopt(argv, found);
    } else {
        ok = refuse_missing(entrant, word, path, problem);
    }
    words_extend(argv, command, 1);
    free(path);
    return ok;
}

bool bot_resolve_build(const Bot *entrant, Words *argv, Problem *problem) {
    return resolve(entrant, &entrant->build, NULL, argv, problem);
}

bool bot_resolve(Bot *entrant, Problem *problem) {
    if (!path_is_folder(entrant->dir))
        return BAD_INPUT(problem, "its folder %s is gone", entrant->dir);
    if (!resolve(entrant, &entrant->command, &entrant->is_bundled, &entrant->argv, problem))
        return false;
    for (int index = 0; index < entrant->argv.count; index++) {
        char *path = path_join(entrant->dir, entrant->argv.at[index]);
        bool is_ours = index == 0 && entrant->is_bundled;
        if (!is_ours && path_is_file(path) && !is_interpreter(path))
            words_adopt(&entrant->named_files, path_real(path));
        free(path);
    }
    return true;
}

/* A program from PATH is installed, like an interpreter, and is not among the bot's own files. */
static void add_own_files(Subject *subject, const Bot *entrant) {
    char *first = path_join(entrant->dir, entrant->command.at[0]);
    bool is_installed = !entrant->is_bundled && !path_is_file(first) && !is_interpreter(entrant->argv.at[0]);
    words_extend(&subject->named, &entrant->named_files, is_installed);
    for (int index = 0; !subject->root && index < subject->named.count; index++)
        if (is_source_name(subject->named.at[index]) || (index == 0 && path_is_file(first)))
            subject->root = path_parent(subject->named.at[index]);
    free(first);
}

Subject entrant_subject(const Bot *entrant, bool may_write) {
    static const char *const project_tools[] = {"go",  "cargo",  "make",   "npm", "yarn",
                                                "mvn", "gradle", "dotnet", NULL};
    Subject subject = {
        .dir = copy_string(entrant->dir), .is_private = entrant->is_private, .may_write = may_write};
    if (!entrant->is_folder)
        add_own_files(&subject, entrant);
    /* As in `cargo run`, which names no file and uses the whole folder. */
    subject.is_folder = entrant->is_folder ||
                        (subject.named.count == 0 && name_matches(entrant->command.at[0], project_tools));
    subject.root = subject.root ? subject.root : copy_string(entrant->dir);
    /* The words added to a folder's command do not change what the folder is. */
    const Words *words = subject.is_folder ? &entrant->command : &entrant->argv;
    for (int index = 0; index < words->count - entrant->arguments.count; index++)
        words_add(&subject.command, words->at[index]);
    words_extend(&subject.build, &entrant->build, 0);
    words_extend(&subject.env, &entrant->env, 0);
    words_extend(&subject.files, &entrant->files, 0);
    return subject;
}
