/* The files that belong with a lone script or a command: those that it names, and each neighbour whose name
 * or stem occurs in one of its files, or is that file's own stem. No language is understood, so this finds
 * too many rather than too few. docs/bots.md gives the rule in full. */
#ifndef FLIP7_INTAKE_NEIGHBOURS_H
#define FLIP7_INTAKE_NEIGHBOURS_H

#include "referee/base/words.h"

enum { MOST_NEIGHBOURS = 3000 };

/* Set what comes before `found`, and zero the rest. All paths are absolute. */
typedef struct {
    const char *dir;     /* Where the bot runs. */
    const Words *rivals; /* The real paths of the run's bots, which are never taken as neighbours. */
    bool needs_paths;    /* Bare names find nothing; only paths that start with ../ do. */

    Words found;         /* Files, and links to folders. At most one over the limit. */
    int named_count;     /* The first so many are those that the command names. */
    Words spared;        /* The rivals' files that would have been found. */
    Words leads;         /* Those found that are to be searched in their turn, */
    const char *leading; /* as what is being found now is, if its name ends so. NULL for none. */
    bool may_climb;
    Words places; /* The folders whose entries are candidates, */
    Words wholes; /* and those that have been tried as a whole. */
    struct Candidate *candidates;
    int candidate_count;
} Neighbours;

/* Adds a file that the command names, before anything else. */
void neighbours_add_named(Neighbours *neighbours, const char *path);

/* Adds what one of the command's other words, or a variable's value, leads to. */
void neighbours_add_word(Neighbours *neighbours, const char *word);

/* Adds what the paths in this file lead to, of those that climb out of `top`. */
void neighbours_add_outside(Neighbours *neighbours, const char *path, const char *top);

/* Searches each file found, until there are no more. */
void neighbours_follow(Neighbours *neighbours);
void neighbours_free(Neighbours *neighbours);

#endif
