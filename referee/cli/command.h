/* A command of the flip7 program, and its command line. Each command has a file, and is listed in main.c. */
#ifndef FLIP7_CLI_COMMAND_H
#define FLIP7_CLI_COMMAND_H

#include "referee/base/notice.h"
#include "referee/settings/settings.h"

typedef struct Command Command;

typedef struct {
    const Command *command;
    cJSON *settings; /* The shared settings given, by key. */
    cJSON *options;  /* The command's own. */
    Words arguments;
    bool wants_help, wants_version;
} Invocation;

struct Command {
    const char *name;
    const char *arguments;
    const char *summary;          /* One line, for the list of commands. */
    const char *description;      /* Whole lines, for its --help. */
    const char *examples;         /* The same. */
    unsigned groups;              /* Which shared settings it takes. */
    const Option *options;        /* Its own; may be NULL. */
    int (*run)(Invocation *call); /* Returns the exit code. */
};

/* Options are never abbreviated, and may come before or after the arguments. Free it even on failure. */
bool invocation_parse(Invocation *call, const Command *command, char **words, Problem *problem);
void invocation_free(Invocation *call);

/* Reads the options given over what `settings` and the command's own struct (NULL if none) already hold. */
bool invocation_read(const Invocation *call, Settings *settings, void *options, Problem *problem);

/* Fails, with the usage line, unless there are that many arguments. */
bool invocation_expect(const Invocation *call, int least, int most, Problem *problem);

/* The results files that the paths name, alone or by their folder. It warns of what it passes over. */
bool command_find_results(const Words *paths, Words *files, Problem *problem);

void command_print_help(const Command *command);

/* The exit code for a command's end, printing the problem unless it went well. */
static inline int exit_code_for(bool ok, const Problem *problem) {
    return ok ? EXIT_DONE : problem_report(problem);
}

#endif
