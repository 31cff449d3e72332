/* The languages whose files flip7 knows how to start. */
#ifndef FLIP7_INTAKE_LANGUAGE_H
#define FLIP7_INTAKE_LANGUAGE_H

#include "referee/base/problem.h"

/* The status of a problem whose cause is a compiler or an interpreter that this machine lacks. */
enum { STATUS_NO_TOOL = 127 };
#define NO_TOOL(problem, ...) (problem_format(problem, STATUS_NO_TOOL, __VA_ARGS__), false)

typedef enum {
    LANGUAGE_NONE,
    LANGUAGE_PYTHON,
    LANGUAGE_JAVASCRIPT,
    LANGUAGE_JAVA,
    LANGUAGE_C,
    LANGUAGE_CPP,
    LANGUAGE_GO,
    LANGUAGE_RUST,
    /* These often lie beside a bot as its tools, so they are taken for the bot only where nothing else is. */
    LANGUAGE_RUBY,
    LANGUAGE_PERL,
    LANGUAGE_SHELL,
    LANGUAGE_JAR,
} LanguageId;

typedef struct {
    LanguageId id;
    const char *extension;
    const char *tool;   /* Its interpreter or its compiler, */
    const char *option; /* and what that needs before a file; may be NULL. */
    bool is_compiled;
} Language;

/* By the file's extension, in any letter case; NULL for none. */
const Language *language_of(const char *path);

/* The same, but it sees through an added .txt. */
const Language *language_handed_in(const char *path);

/* Whether its name says that it is source code, in these languages or any other, or steers a build. */
bool is_source_name(const char *path);

/* Whether the word names a program that runs other people's code, such as python3 or java. */
bool is_interpreter(const char *word);

/* The common compilers and build tools. A NULL ends them. */
extern const char *const BUILD_TOOLS[];

/* Whether the path's last part matches one of these patterns, in any letter case. A NULL ends them. */
bool name_matches(const char *path, const char *const *patterns);

#endif
