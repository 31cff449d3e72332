/* A bot's files for the length of a run: built, known by their hashes, and kept. Entrants with one subject
 * share one Code, so a folder is built once however often it is named. */
#ifndef FLIP7_ROSTER_CODE_H
#define FLIP7_ROSTER_CODE_H

#include "referee/roster/build_lock.h"
#include "referee/roster/kept_copy.h"
#include "referee/roster/subject.h"

typedef struct Code {
    Subject subject;
    Parts parts;
    Words listed;        /* What `files` matches, */
    Words listed_hashes; /* and the hash of each, litter and all. */
    KeptCopy kept;       /* With no launch, which is each entrant's own. */

    char *key, *marker;
    BuildLock lock;
    int users;
    pid_t owner;
    struct Code *next;
} Code;

typedef struct {
    bool (*build)(void *context, Problem *problem);    /* NULL if there is nothing to build. */
    bool (*is_shown)(void *context, const char *path); /* Whether the bot may read that file. */
    void *context;
    int64_t build_ms;
} CodeHooks;

/* Takes over the subject. NULL on failure. */
Code *code_open(Subject *subject, const CodeHooks *hooks, Problem *problem);

/* Once the last user lets go, notes what the bot wrote; so its processes must have ended. Takes NULL. */
void code_release(Code *code);

#endif
