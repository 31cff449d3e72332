/* One bot as the user named it, and then as it will be started. */
#ifndef FLIP7_ROSTER_BOT_H
#define FLIP7_ROSTER_BOT_H

#include "referee/base/json.h"
#include "referee/process/child.h"

enum { LONGEST_NAME = 64 };

/* Why a bot cannot play. */
typedef enum { BLAME_BOT, BLAME_MISSING_TOOL, BLAME_MACHINE } Blame;

/* Clocks of a bot's own, for time odds. Zero has none. */
typedef struct {
    int64_t move_ms, bank_ms;
    bool has_move, has_bank;
} OwnClocks;

static inline bool own_clocks_are_same(OwnClocks left, OwnClocks right) {
    return left.move_ms == right.move_ms && left.bank_ms == right.bank_ms && left.has_bank == right.has_bank;
}

/* Owns all that it points to. Its paths are absolute. */
typedef struct {
    char *name;
    char *typed;     /* Its argument on the command line, or NULL. */
    char *author_id; /* Such as Canvas:4101, if it came in a learning platform's download; */
    char *author;    /* and their name there. */
    Words command;
    char *dir;       /* Where it runs. */
    Words env;       /* NAME=VALUE */
    Words build;     /* Empty for none. */
    Words files;     /* Globs, relative to `dir`. */
    bool owns_dir;   /* `dir` was given for this bot, so the sandbox shows all of it. */
    bool is_folder;  /* `dir` is a bot folder: the fields above come from its bot.json or its files. */
    Words arguments; /* For a folder: the words added to the command of its bot.json, */
    Words extra_env; /* and the variables added to its env. */
    bool is_bundled; /* Set beforehand, it keeps a user's file of the same name from being taken. */
    bool is_person;  /* Answers at the keyboard; it has no process. */
    char *origin;    /* The entry that `dir` was found in or unpacked from, if it is not that. */
    bool is_private; /* `dir` is flip7's own copy, which nobody edits. Without `origin` it is built in place.
                      */
    char *top;       /* The folder that was handed in, or its copy: `dir`, or one that wraps it. */
    char *home;      /* For such a copy: the author's folder that it stands for, or NULL. */
    bool is_built;   /* Set beforehand, with `version`, for a copy that was built in place. */
    OwnClocks clocks;
    char *broken; /* Why it cannot play, or NULL. */
    Blame blame;
    Words warnings; /* What its author should know, though it plays. */

    /* Set when it is prepared. */
    Words argv;
    Words named_files; /* The real paths of the files that a lone command names, less an interpreter. */
    char *version;
    char *program;             /* A digest of the program that its build made, or NULL. */
    char *likeness;            /* The same for bots that differ only in the names of their files; or NULL. */
    struct Snapshot *snapshot; /* Shared with other bots of the same files; or NULL. */
    Launch launch;
    char *log; /* Its log file, or NULL. */
} Bot;

void bot_free(Bot *bot);

/* Keeps the problem as the reason that the bot cannot play. */
void bot_mark_broken(Bot *bot, const Problem *problem);

bool bot_check_name(const char *name, Problem *problem);

/* Whether the text is its NAME, or NAME@ and the start of its version. */
bool bot_is_called(const Bot *bot, const char *text);

/* Of the files that a lone command names, the first that is source code, or else the first; or NULL. */
const char *bot_main_file(const Bot *bot);

/* Whether a word of its command is an interpreter. One with nothing to run is a bot that is called so,
 * such as ./julia. */
bool bot_is_interpreter(const Bot *bot, const char *word);

/* Whether it is a source file that plays from a copy, since it had to be built or mended. */
bool bot_is_lone_source(const Bot *bot);

/* These two also take bots that were read from results. */

/* Whether two entries hold the same code. One file or folder that was named twice is no pair of twins. */
bool bot_is_twin(const Bot *left, const Bot *right);

/* The bundled bot that a bot.json merely names, or NULL. */
const char *bot_bundled_twin(const Bot *bot);

#endif
