#include "referee/intake/language.h"

#include "referee/base/memory.h"
#include "referee/base/text.h"

#include <fnmatch.h>

static const Language LANGUAGES[] = {
    {LANGUAGE_PYTHON, ".py", "python3", NULL, false},
    {LANGUAGE_JAVASCRIPT, ".js", "node", NULL, false},
    {LANGUAGE_JAVASCRIPT, ".mjs", "node", NULL, false},
    {LANGUAGE_JAVASCRIPT, ".cjs", "node", NULL, false},
    {LANGUAGE_JAVA, ".java", "java", NULL, false},
    {LANGUAGE_C, ".c", "cc", NULL, true},
    {LANGUAGE_CPP, ".cpp", "c++", NULL, true},
    {LANGUAGE_CPP, ".cc", "c++", NULL, true},
    {LANGUAGE_CPP, ".cxx", "c++", NULL, true},
    {LANGUAGE_CPP, ".c++", "c++", NULL, true},
    {LANGUAGE_GO, ".go", "go", NULL, true},
    {LANGUAGE_RUST, ".rs", "rustc", NULL, true},
    {LANGUAGE_RUBY, ".rb", "ruby", NULL, false},
    {LANGUAGE_PERL, ".pl", "perl", NULL, false},
    {LANGUAGE_SHELL, ".sh", "sh", NULL, false},
    {LANGUAGE_JAR, ".jar", "java", "-jar", false},
};

const char *const BUILD_TOOLS[] = {"cc",  "gcc",   "clang", "c++",    "g++",    "clang++",
                                   "go",  "rustc", "cargo", "javac",  "make",   "cmake",
                                   "npm", "yarn",  "mvn",   "gradle", "dotnet", NULL};

const Language *language_of(const char *path) {
    for (int index = 0; index < COUNT_OF(LANGUAGES); index++)
        if (has_extension(path, LANGUAGES[index].extension))
            return &LANGUAGES[index];
    return NULL;
}

const Language *language_handed_in(const char *path) {
    SCOPED char *bare = copy_string(path);
    while (has_extension(bare, ".txt"))
        bare[strlen(bare) - strlen(".txt")] = '\0';
    return language_of(bare);
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool name_matches(const char *path, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, last_part(path), FNM_CASEFOLD) == 0)
            return true;
    return false;
}

bool is_source_name(const char *path) {
    static const char *const others[] = {
        "*.h",      "*.hh",         "*.hpp",          "*.hxx",     "*.inc",    "*.s",
        "*.pyx",    "*.ts",         "*.mts",          "*.kt",      "*.scala",  "*.clj",
        "*.cs",     "*.fs",         "*.swift",        "*.zig",     "*.nim",    "*.hs",
        "*.ml",     "*.lua",        "*.php",          "*.tcl",     "*.r",      "*.jl",
        "*.pm",     "*.ex",         "*.exs",          "*.erl",     "*.lisp",   "*.scm",
        "*.rkt",    "*.dart",       "*.f90",          "*.pas",     "*.ad[bs]", "*.awk",
        "*.bash",   "*.mk",         "CMakeLists.txt", "*makefile", "go.mod",   "pom.xml",
        "*.gradle", "package.json", "Cargo.toml",     NULL};
    const Language *language = language_of(path);
    return language ? language->id != LANGUAGE_JAR : name_matches(path, others);
}

bool is_interpreter(const char *word) {
    static const char *const names[] = {"python", "pypy", "node",  "nodejs",  "deno",  "bun",    "ruby",
                                        "perl",   "sh",   "bash",  "dash",    "zsh",   "java",   "lua",
                                        "luajit", "php",  "tclsh", "Rscript", "julia", "dotnet", "env"};
    const char *base = last_part(word);
    for (int index = 0; index < COUNT_OF(names); index++)
        if (starts_with(base, names[index])) {
            const char *version = base + strlen(names[index]);
            if (!version[strspn(version, "0123456789.")])
                return true;
        }
    return false;
}
