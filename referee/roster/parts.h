/* The files that a bot is made of. docs/bots.md says which they are, and why. */
#ifndef FLIP7_ROSTER_PARTS_H
#define FLIP7_ROSTER_PARTS_H

#include "referee/base/words.h"

#include <stdint.h>

/* Sixteen hex digits, or NO_FILE. */
typedef struct {
    char text[17];
} FileHash;

#define NO_FILE "-"

typedef enum {
    PART_CODE,    /* Source, a program that came ready made, or data that the bot only reads. */
    PART_DATA,    /* The bot may write it as it plays. */
    PART_PRODUCT, /* The build made it, and the bot runs it. */
} PartKind;

typedef struct {
    char *path; /* Real. */
    char *name; /* From the bot's root, or else the same as `path`. */
    PartKind kind;
    bool counts;       /* Towards the version. */
    bool is_runnable;  /* Source or a program, rather than data. */
    bool is_named;     /* By the command. */
    bool is_reached;   /* From the command, by imports and names. */
    bool is_pinned;    /* `files` gives its very name. */
    bool is_only_read; /* By every line of the bot that names it. */
    bool is_built;     /* What `stands_for` hides is the work of the build, not of the bot. */
    uint64_t stamp;
    FileHash hash;
    FileHash stands_for; /* What it held before the bot or its build wrote it; else the same as `hash`. */
} Part;

/* Sorted by path. */
typedef struct {
    Part *at;
    int count;
    bool is_cut_short; /* The folder holds more files than can be looked through. */
} Parts;

/* NULL if that real path is no part. */
Part *parts_find(const Parts *parts, const char *path);

/* Sorts them, and of several with one path keeps the first by name. */
void parts_sort(Parts *parts);
void parts_free(Parts *parts);

static inline bool same_hash(const FileHash *left, const FileHash *right) {
    return same_string(left->text, right->text);
}

/* Whether it is there only because the bot or its build wrote it. */
static inline bool part_is_written(const Part *part) {
    return same_string(part->stands_for.text, NO_FILE);
}

/* `may_sample` lets a very large file be known by its size and by pieces from all over it. */
bool file_hash(FileHash *hash, const char *path, bool may_sample, Problem *problem);

#endif
