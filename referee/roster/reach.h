/* The files that a program reaches: those it imports, those they import, and the data that they all name. */
#ifndef FLIP7_ROSTER_REACH_H
#define FLIP7_ROSTER_REACH_H

#include "referee/base/words.h"
#include "referee/roster/references.h"

/* Zero it. Then a file's names are looked for only beside it. */
typedef struct {
    Words folders;     /* Where names are looked for, besides beside the file that gives them. */
    Words paths;       /* The real paths found, */
    unsigned *uses;    /* and the Use bits of each. */
    bool is_elsewhere; /* It runs in the first of `folders`, but imports nothing from there. */
    int followed, visited;
    const char *beside; /* The folder and the language of the file that is being read. */
    const Language *importer;
} Reach;

/* For a program that runs in `dir`, whose main file lies in `root`. */
void reach_start(Reach *reach, const char *dir, const char *root, const Words *env);

/* Starts from this file. */
void reach_add(Reach *reach, const char *path, Use use);

/* Starts from whatever a command's word names, as a file, a module or a script given in full. It
 * runs in the first of `folders`. */
void reach_add_command(Reach *reach, const Words *command);

/* Reads each file found, and adds what it names, until there is no more. */
void reach_follow(Reach *reach);

/* The Use bits of a real path; 0 if it was not reached. */
unsigned reach_uses(const Reach *reach, const char *path);
void reach_free(Reach *reach);

#endif
