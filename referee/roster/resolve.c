#include "referee/roster/resolve.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/roster/bundled.h"

#include <stdio.h>
#include <unistd.h>

static const struct {
    const char *extension, *program, *option;
} SCRIPTS[] = {
    {".py", "python3", NULL}, {".js", "node", NULL},   {".rb", "ruby", NULL},    {".pl", "perl", NULL},
    {".sh", "sh", NULL},      {".java", "java", NULL}, {".jar", "java", "-jar"},
};

bool is_interpreter(const char *word) {
    static const char *const names[] = {"python", "pypy", "node",  "nodejs",  "deno",  "bun",    "ruby",
                                        "perl",   "sh",   "bash",  "dash",    "zsh",   "java",   "lua",
                                        "luajit", "php",  "tclsh", "Rscript", "julia", "dotnet", "env"};
    const char *slash = strrchr(word, '/');
    const char *base = slash ? slash + 1 : word;
    for (int index = 0; index < COUNT_OF(names); index++)
        if (starts_with(base, names[index])) {
            const char *version = base + strlen(names[index]);
            if (!version[strspn(version, "0123456789.")])
                return true;
        }
    return false;
}

static bool add_interpreter(const Entrant *entrant, int script, const char *first_line, Words *argv,
                            Problem *problem) {
    bool wants_bash = same_string(SCRIPTS[script].program, "sh") && strstr(first_line, "bash");
    const char *name = wants_bash ? "bash" : SCRIPTS[script].program;
    char *program = path_search(name, words_variable(&entrant->env, "PATH"));
    if (!program)
        return BAD_INPUT(problem, "a %s file needs %s, which is not on PATH; install it",
                         SCRIPTS[script].extension, name);
    words_adopt(argv, program);
    if (SCRIPTS[script].option)
        words_add(argv, SCRIPTS[script].option);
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
static bool add_file(const Entrant *entrant, const char *word, const char *path, Words *argv,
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
    int script = 0;
    while (script < COUNT_OF(SCRIPTS) && !has_extension(path, SCRIPTS[script].extension))
        script++;
    if (script < COUNT_OF(SCRIPTS) && !(may_run && has_hash_bang && !has_extension(line, "\r"))) {
        if (!add_interpreter(entrant, script, line, argv, problem))
            return false;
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

static bool refuse_missing(const Entrant *entrant, const char *word, const char *path, Problem *problem) {
    if (path_is_folder(path))
        return BAD_INPUT(problem, "%s is a folder without a bot.json; add one, or name the file to run",
                         word);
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

/* `is_bundled` is NULL where no bundled bot can be meant. */
static bool resolve(const Entrant *entrant, const Words *command, bool *is_bundled, Words *argv,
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
    } else if (!strchr(word, '/') && (found = path_search(word, words_variable(&entrant->env, "PATH")))) {
        words_adopt(argv, found);
    } else {
        ok = refuse_missing(entrant, word, path, problem);
    }
    words_extend(argv, command, 1);
    free(path);
    return ok;
}

bool entrant_resolve_build(const Entrant *entrant, Words *argv, Problem *problem) {
    return resolve(entrant, &entrant->build, NULL, argv, problem);
}

bool entrant_resolve(Entrant *entrant, Problem *problem) {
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
