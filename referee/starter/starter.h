/* The starter bots of bots/starters/, which are compiled into the program. */
#ifndef FLIP7_STARTER_STARTER_H
#define FLIP7_STARTER_STARTER_H

#include "referee/base/text.h"

typedef struct {
    const char *language; /* Also its folder in bots/starters/. */
    const char *strategy; /* The file that its owner changes. */
    const char *needs;
    bool has_engine;     /* It comes with the rules engine and the C kit. */
    const char *trainer; /* The Python script that trains it, or NULL. */
} Starter;

/* One with no language ends them. */
extern const Starter STARTERS[];

/* NULL, with the problem set, for a language that has none. */
const Starter *starter_find(const char *language, Problem *problem);

/* Writes the starter into `folder`, which is made if need be. If any of its files is there already, or one
 * cannot be written, none is left behind. */
bool starter_write(const Starter *starter, const char *folder, Problem *problem);

/* Appends the starter as a zip, which holds one folder. */
void starter_zip(const Starter *starter, Text *out);

#endif
