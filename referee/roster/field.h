/* The bots of one run. */
#ifndef FLIP7_ROSTER_FIELD_H
#define FLIP7_ROSTER_FIELD_H

#include "referee/roster/load.h"

typedef struct {
    Bot *at;
    int count;
} Field;

/* A zeroed bot at the end, valid until the next addition; NULL past the limit of bots. */
Bot *field_add(Field *field, Problem *problem);

/* Adds [NAME=]COMMAND as typed in the current folder. */
bool field_add_text(Field *field, const char *text, Problem *problem);

/* The same for each of `texts`. */
bool field_add_texts(Field *field, const Words *texts, Problem *problem);

/* The same for what a wildcard may have matched. It passes over litter, such as __MACOSX, and takes a
 * learning platform's download as one bot for each student. With a `folder`, the texts are only paths from
 * there. */
bool field_add_entries(Field *field, const Words *texts, const char *folder, Problem *problem);

/* Adds each bundled bot. */
bool field_add_bundled(Field *field, Problem *problem);

/* Gives each unnamed bot a short name that tells it from the others, and refuses a name given twice. */
bool field_name_all(Field *field, Problem *problem);

/* The bot's index, or -1. */
int field_find(const Field *field, const char *name);

/* The same, but it also takes NAME@VERSION, and a failure suggests a name that is there. */
bool field_require(const Field *field, const char *name, int *index, Problem *problem);

/* The same again, but for one of `skipped` it says why that cannot start. */
bool field_require_playing(const Field *field, const Field *skipped, const char *name, int *index,
                           Problem *problem);

/* Moves the broken bots to the end of `broken`. */
void field_move_broken(Field *field, Field *broken);
void field_free(Field *field);

#endif
