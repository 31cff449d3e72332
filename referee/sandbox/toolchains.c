#include "referee/sandbox/toolchains.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/process/job.h"

extern char **environ;

#define NODE_PROBE                                                                                           \
    "-p 'const home = path.dirname(process.execPath), npm = path.resolve(home, `../lib/node_modules`);"      \
    "[process.execPath, ...fs.existsSync(npm) ? [npm, home] : []].join(`\\n`)'"
#define PYTHON_PROBE "-I -c 'import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))'"
enum { PROBE_MS = 30000 };

/* A probe prints paths, one a line. With `program` set, the first is a folder that holds the real program
 * at that place; else it is the real program. */
static const struct {
    const char *name, *probe, *program;
} TOOLS[] = {
    {"python3", PYTHON_PROBE, NULL},
    {"python", PYTHON_PROBE, NULL},
    {"node", NODE_PROBE, NULL},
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

/* The lines that it prints, with `variable` (which may be NULL) added to its environment. */
static Words run(const char *program, const char *arguments, const char *variable) {
    Launch launch = {.dir = copy_string(".")};
    Problem problem;
    SCOPED_TEXT output = {0};
    Words lines = {0};
    words_add(&launch.argv, program);
    for (char **inherited = environ; *inherited; inherited++)
        words_add(&launch.env, *inherited);
    if (variable)
        words_add(&launch.env, variable);
    if (words_split(&launch.argv, arguments, &problem) &&
        job_run(&launch, PROBE_MS, NULL, NULL, &output) == JOB_SUCCEEDED)
        words_add_parts(&lines, text_string(&output), "\n");
    launch_free(&launch);
    return lines;
}

static void probe(Words *paths, const char *program, const char *arguments) {
    SCOPED_WORDS lines = run(program, arguments, NULL);
    for (int index = 0; index < lines.count; index++) {
        const char *java_home = strstr(lines.at[index], "java.home = ");
        const char *path = java_home ? java_home + strlen("java.home = ") : lines.at[index];
        if (path[0] == '/')
            words_add(paths, path);
    }
}

/* With this variable set, glibc's loader prints "NAME => PATH (ADDRESS)" for each library instead of running
 * the program. Each path is kept as the loader will look for it again, links and all. */
static void list_libraries(Words *paths, const char *program) {
    SCOPED_WORDS lines = run(program, "--version", "LD_TRACE_LOADED_OBJECTS=1");
    for (int index = 0; index < lines.count; index++) {
        const char *path = strchr(lines.at[index], '/');
        const char *end = path ? strstr(path, " (0x") : NULL;
        if (end)
            words_adopt(paths, format_string("%.*s", (int)(end - path), path));
    }
}

/* The folders that a loader's path climbs out of are real, as in $ORIGIN/../lib, so they can be resolved. */
static char *without_climbs(const char *path) {
    const char *rest = NULL;
    for (const char *climb = path; (climb = strstr(climb, "/../")); climb++)
        rest = climb + strlen("/../");
    if (!rest)
        return copy_string(path);
    SCOPED char *climbing = format_string("%.*s", (int)(rest - path), path);
    SCOPED char *folder = path_real(climbing);
    return path_join(folder, rest);
}

static void show(Toolchains *toolchains, const Words *paths, const Words *system) {
    const char *home = getenv("HOME");
    for (int index = paths->count - 1; index >= 0; index--) {
        SCOPED char *path = without_climbs(paths->at[index]);
        bool is_too_wide = path_is_within("/usr", path) || (home && path_is_within(home, path));
        if (!is_too_wide && !is_under_any(path, system) && !is_under_any(path, &toolchains->paths))
            words_add(&toolchains->paths, path);
    }
}

static void add_tool(Toolchains *toolchains, int tool, const char *found, const Words *system) {
    SCOPED_WORDS paths = {0};
    SCOPED_WORDS libraries = {0};
    probe(&paths, found, TOOLS[tool].probe);
    if (paths.count > 0) {
        SCOPED char *program =
            TOOLS[tool].program ? path_join(paths.at[0], TOOLS[tool].program) : copy_string(paths.at[0]);
        SCOPED char *folder = path_parent(program);
        words_add(&toolchains->shims, found);
        words_add(&toolchains->programs, program);
        /* A system folder at the front of PATH would hide the tools that are found later. */
        if (!same_string(folder, "/usr/bin") && !same_string(folder, "/bin"))
            words_add_once(&toolchains->folders, folder);
        list_libraries(&libraries, program);
    }
    show(toolchains, &paths, system);
    show(toolchains, &libraries, system);
}

/* Asking a tool where it lives takes time, so one that is plainly the system's own is not asked. A proxy in a
 * system folder is a script, or a link to a program of another name, or rustup under rustc's name. */
static bool is_plainly_installed(const char *name, const char *found, const Words *system) {
    SCOPED char *real = path_real(found);
    return is_under_any(found, system) && is_under_any(real, system) && !same_string(name, "rustc") &&
           starts_with(strrchr(real, '/') + 1, name) && !starts_with(real, "/usr/local/") &&
           !starts_with(file_start(real).text, "#!");
}

void toolchains_find(Toolchains *toolchains, const Words *system) {
    *toolchains = (Toolchains){0};
    for (int tool = 0; tool < COUNT_OF(TOOLS); tool++) {
        SCOPED char *found = path_search(TOOLS[tool].name, NULL);
        if (found && !is_plainly_installed(TOOLS[tool].name, found, system))
            add_tool(toolchains, tool, found, system);
    }
}

/* The file called `name` beside `path`. */
static char *sibling(const char *path, const char *name) {
    SCOPED char *folder = path_parent(path);
    return path_join(folder, name);
}

char *toolchains_real_program(const Toolchains *toolchains, const char *program) {
    int known = words_find(&toolchains->shims, program);
    if (known >= 0)
        return copy_string(toolchains->programs.at[known]);
    SCOPED char *name = path_base(program);
    for (int index = 0; index < toolchains->shims.count; index++) {
        SCOPED char *shim = sibling(toolchains->shims.at[index], name);
        SCOPED char *behind = sibling(toolchains->programs.at[index], name);
        if (same_string(shim, program) && path_is_file(behind))
            return copy_string(behind);
    }
    return copy_string(program);
}

void toolchains_free(Toolchains *toolchains) {
    words_free(&toolchains->programs);
    words_free(&toolchains->paths);
    words_free(&toolchains->folders);
    words_free(&toolchains->shims);
}
