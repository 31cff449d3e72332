/* One bot as the user named it, and then as it will be started. */
#ifndef FLIP7_ROSTER_BOT_H
#define FLIP7_ROSTER_BOT_H

#include "referee/base/json.h"
#include "referee/roster/code.h"

enum { LONGEST_NAME = 64 };

/* Owns all that it points to. */
typedef struct {
    char *name;
    Words command;
    char *dir;       /* Where it runs; absolute. */
    Words env;       /* NAME=VALUE */
    Words build;     /* Empty for none. */
    Words files;     /* Globs, relative to `dir`. */
    bool owns_dir;   /* `dir` was given for this bot, so the sandbox shows all of it. */
    bool is_folder;  /* `dir` is a bot folder: the fields above come from its bot.json or its files. */
    Words arguments; /* For a folder: the words added to the command of its bot.json, */
    Words extra_env; /* and the variables added to its env. */
    bool is_bundled; /* Set beforehand, it keeps a user's file of the same name from being taken. */
    bool is_person;  /* Answers at the keyboard; it has no process. */
    char *origin;    /* The entry that `dir` was found in or unpacked from, if it is not that; absolute. */
    bool is_private; /* `dir` is flip7's own copy, which nobody edits. */
    bool is_built; /* Set beforehand for such a copy, it skips the build; and the hashing, if `version` is set
                      too. */
    char *broken;  /* Why it cannot play, or NULL. */
    Words warnings; /* What its author should know, though it plays. */

    /* Set by field_prepare. */
    Words argv;
    Words named_files; /* The real paths of the files that its command names, less an interpreter. */
    char *version;
    char *former_version; /* What release 1 calls it, if that differs; else NULL. */
    char *program;  /* A digest of what it runs that its version leaves out, as a built program; or NULL. */
    char *likeness; /* The same for bots that differ only in the names of their files; or NULL. */
    Code *code;     /* Shared with other entrants of the same files. */
    Launch launch;
    KeptCopy kept;
    char *log; /* Its log file, or NULL. */
} Bot;

void bot_free(Bot *entrant);

/* Keeps the problem as the reason that the bot cannot play. */
void bot_mark_broken(Bot *entrant, const Problem *problem);

bool bot_check_name(const char *name, Problem *problem);

/* Whether the text is its NAME, or NAME@ and the start of its version. */
bool bot_is_called(const Bot *entrant, const char *text);

/* The functions below fill in a zeroed entrant; `folder` is what its paths are relative to. They fail on
 * a mistake in how the bot is named. A bot that is itself at fault is marked broken instead. */

/* [NAME=]COMMAND */
bool bot_from_text(Bot *entrant, const char *text, const char *folder, Problem *problem);

/* A file or a bot folder, taken as it is. */
void bot_from_path(Bot *entrant, const char *path, const char *folder);

/* The bot in a folder that entry_unpack filled. It is built there, and runs there. */
void bot_from_unpacked(Bot *entrant, const char *folder);

/* An object of a tournament file. `path` goes before its keys in messages. */
bool bot_from_object(Bot *entrant, const cJSON *object, const char *folder, const char *path,
                         Problem *problem);

/* Loads the bot at `origin`, or else in `dir`, and adds `arguments` and `extra_env` to it; or marks the bot
 * broken. */
void bot_load_folder(Bot *entrant);

/* Reads an `env` object into NAME=VALUE words. */
bool bot_read_env(Words *env, const cJSON *object, Problem *problem);

#endif
