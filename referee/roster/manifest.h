/* Which files are the bot, and what is in them. docs/bots.md gives the rules. */
#ifndef FLIP7_ROSTER_MANIFEST_H
#define FLIP7_ROSTER_MANIFEST_H

#include "referee/base/words.h"

#include <stdint.h>

/* All that decides which files a bot is made of. Owns all that it points to; its paths are real. */
typedef struct {
    char *dir;    /* Where it runs. */
    char *root;   /* Its folder, or that of its main file. Files are labelled from here. */
    char *top;    /* That, or the folder that wraps it. */
    char *home;   /* The author's folder that `dir` is or stands for, or NULL. */
    char *source; /* The lone source file that it was unpacked from, or NULL. */
    Words named;  /* The files that its command names. */
    Words words;  /* The command's other words, and its variables' values. */
    Words globs;  /* Its `files`. */
    Words rivals; /* The run's bots, itself included. */
    bool is_folder, has_build, is_sandboxed;
    bool is_confined; /* It can read nothing outside its folder. */
} Scope;

/* Sixteen hex digits that are the same for variants of one bot, and stay so when its files are edited. NULL
 * for a command that has no files. The caller frees it. */
char *scope_key(const Scope *scope);
void scope_free(Scope *scope);

typedef enum { ITEM_FOLDER, ITEM_FILE, ITEM_LINK } ItemKind;

typedef struct {
    ItemKind kind;
    char *path;   /* Real, but for its last part. */
    char *source; /* A link's target; or the file that stands at `path`, if it lies elsewhere. */
    char *label;  /* Its name in the version, or NULL if it does not count. */
    char hash[17];
    uint64_t stamp, copy_stamp; /* Of the file when it was hashed, and of its copy in a snapshot. */
    bool is_fresh;              /* So new that another edit might leave its stamp as it is. */
} Item;

/* Sorted by path. Every item's folders are items too. */
typedef struct {
    Item *at;
    int count;
    Words listed; /* What `files` matches, less litter. */
} Manifest;

/* Lists the files as they are now, and hashes those that have changed since `known`. Free it even on failure.
 */
bool manifest_make(Manifest *manifest, const Scope *scope, const Manifest *known, Problem *problem);

/* Takes over the item's strings. */
void manifest_add(Manifest *manifest, Item item);

/* Of several items with one path, it keeps the last that was added. */
void manifest_sort(Manifest *manifest);
Item *manifest_find(const Manifest *manifest, const char *path);

/* The item that a word names from `dir`, links followed; or NULL. */
const Item *manifest_find_word(const Manifest *manifest, const char *dir, const char *word);

/* The path of a file that counts and differs between the two, or NULL. */
const char *manifest_difference(const Manifest *before, const Manifest *after);

/* Only the paths of files and folders are saved, with their stamps and hashes. A manifest that cannot be read
 * is empty. */
bool manifest_save(const Manifest *manifest, const char *path, Problem *problem);
void manifest_load(Manifest *manifest, const char *path);
void manifest_free(Manifest *manifest);

#endif
