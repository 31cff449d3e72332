/* Which bots play alike, going by their answers to the same positions. docs/methods/copies.md has the
 * figures. */
#ifndef FLIP7_GRADE_COPIES_H
#define FLIP7_GRADE_COPIES_H

#include "referee/base/words.h"

static const double AGREEMENT_OF_COPIES = 0.97;

/* Set what comes before `nearest`. */
typedef struct Answerer {
    const char *name;
    const char *positions, *answers; /* NULL if it was not asked. */
    bool is_graded;                  /* Otherwise it is a bot that a student could copy. */
    bool is_starter;                 /* Being like it is no evidence against anybody. */

    const struct Answerer *nearest; /* For one that is graded; NULL if it has too few answers. */
    double agreement;
    int group; /* The same number for bots that are joined by a chain of likenesses. */
} Answerer;

void copies_find(Answerer *answerers, int count);

/* What a group of bots that play alike has in common. */
typedef struct {
    Words graded, others; /* Names. */
    int answered;         /* The positions that all those graded answered, */
    int shared;           /* and those on which they gave one answer. */
    int classmates;       /* How many graded bots with answers are outside the group. */
    int unusual;          /* The shared answers that at most one in ten of those gives. */
} CopyGroup;

/* The groups of two or more, which the caller frees with copies_free_groups. */
CopyGroup *copies_groups(const Answerer *answerers, int count, int *group_count);
void copies_free_groups(CopyGroup *groups, int count);

#endif
