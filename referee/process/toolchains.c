#include "referee/process/toolchains.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/process/job.h"

extern char **environ;

#define PYTHON_PROBE "-I -c 'import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))'"
enum { PROBE_MS = 30000 };

/* A probe prints paths, one a line. With `program` set, the first is a folder that holds the real program
 * at that place; else it is the real program. */
static const struct {
    const char *name, *probe, *program;
} TOOLS[] = {
    {"python3", PYTHON_PROBE, NULL},
    {"python", PYTHON_PROBE, NULL},
    {"node", "-p process.execPath", NULL},
    {"ruby", "-e 'puts RbConfig::CONFIG[\"prefix\"]'", "bin/ruby"},
    {"java", "-XshowSettings:properties -version", "bin/java"},
    {"go", "env GOROOT", "bin/go"},
    {"rustc", "--print sysroot", "bin/rustc"},
};

static bool is_under_any(const char *path, const Words *folders) {
    for (int index = 0; index < folders->count; index++)
        if (path_is_within(path, folders->at[index]))
            return true;
    return false;
}

static void probe(Words *paths, const char *program, const char *arguments) {
    Launch launch = {.dir = copy_string(".")};
    Problem problem;
    Text output = {0};
    words_add(&launch.argv, program);
    for (char **variable = environ; *variable; variable++)
        words_add(&launch.env, *variable);
    char *rest = NULL;
    bool ran =
        words_split(&launch.argv, arguments, &problem) && job_run(&launch, PROBE_MS, &output) && output.at;
    for (char *line = ran ? strtok_r(output.at, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest)) {
        const char *java_home = strstr(line, "java.home = ");
        const char *path = java_home ? java_home + strlen("java.home = ") : line;
        if (path[0] == '/')
            words_add(paths, path);
    }
    text_free(&output);
    launch_free(&launch);
}

static void add_once(Words *words, const char *word) {
    if (words_find(words, word) < 0)
        words_add(words, word);
}

static void add_tool(Toolchains *toolchains, int tool, const char *found, const Words *system) {
    Words paths = {0};
    probe(&paths, found, TOOLS[tool].probe);
    if (paths.count > 0) {
        char *program =
            TOOLS[tool].program ? path_join(paths.at[0], TOOLS[tool].program) : copy_string(paths.at[0]);
        char *folder = path_parent(program);
        words_add(&toolchains->shims, found);
        words_add(&toolchains->programs, program);
        add_once(&toolchains->folders, folder);
        free(folder);
        free(program);
    }
    const char *home = getenv("HOME");
    for (int index = paths.count - 1; index >= 0; index--) {
        const char *path = paths.at[index];
        bool is_too_wide = path_is_within("/usr", path) || (home && path_is_within(home, path));
        if (!is_too_wide && !is_under_any(path, system) && !is_under_any(path, &toolchains->paths))
            words_add(&toolchains->paths, path);
    }
    words_free(&paths);
}

void toolchains_find(Toolchains *toolchains, const Words *system) {
    *toolchains = (Toolchains){0};
    for (int tool = 0; tool < COUNT_OF(TOOLS); tool++) {
        char *found = path_search(TOOLS[tool].name, NULL);
        char *real = found ? path_real(found) : NULL;
        if (found && !(is_under_any(found, system) && is_under_any(real, system)))
            add_tool(toolchains, tool, found, system);
        free(real);
        free(found);
    }
}

/* The file called `name` beside `path`. */
static char *sibling(const char *path, const char *name) {
    char *folder = path_parent(path);
    char *result = path_join(folder, name);
    free(folder);
    return result;
}

char *toolchains_real_program(const Toolchains *toolchains, const char *program) {
    int known = words_find(&toolchains->shims, program);
    char *real = known < 0 ? NULL : copy_string(toolchains->programs.at[known]);
    char *name = path_base(program);
    for (int index = 0; !real && index < toolchains->shims.count; index++) {
        char *shim = sibling(toolchains->shims.at[index], name);
        char *behind = sibling(toolchains->programs.at[index], name);
        if (same_string(shim, program) && path_is_file(behind))
            real = copy_string(behind);
        free(shim);
        free(behind);
    }
    free(name);
    return real ? real : copy_string(program);
}

void toolchains_free(Toolchains *toolchains) {
    words_free(&toolchains->programs);
    words_free(&toolchains->paths);
    words_free(&toolchains->folders);
    words_free(&toolchains->shims);
}
