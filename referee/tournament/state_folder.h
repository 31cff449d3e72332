/* The folder beside a results file in which each bot of the run has its $FLIP7_STATE. */
#ifndef FLIP7_TOURNAMENT_STATE_FOLDER_H
#define FLIP7_TOURNAMENT_STATE_FOLDER_H

#include <stdbool.h>

typedef struct {
    char *path;    /* Absolute. NULL if it could not be made, and then the bots' notes do not last. */
    char *results; /* The results file. NULL leaves its name to the writer. */
    bool made_parent;
} StateFolder;

/* For a new run it is emptied. Bots start before their results file is made, so if `results` is NULL, making
 * the folder reserves a name for that. */
void state_folder_open(StateFolder *state, const char *results, bool is_new);

/* Removes whatever is empty. */
void state_folder_close(StateFolder *state);

#endif
