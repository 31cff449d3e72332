/* Putting a question to a person: the table, a prompt, hints, and asking again after a slip. */
#ifndef FLIP7_TEACH_PERSON_H
#define FLIP7_TEACH_PERSON_H

#include "engine/game/game.h"
#include "referee/base/words.h"
#include "referee/process/worker_loop.h"

#include <stdio.h>

/* One serves every person at the table. Zero it and set the first three. */
typedef struct {
    WorkerLoop *loop;
    FILE *out;
    const Words *names;    /* By seat. */
    const char *word_rest; /* What is left of "hit" or "stay", for someone who types the whole word. */
} Person;

/* A legal move; or MOVE_NONE, with the reason for leaving and its exit code in `parting`. */
Move person_ask(Person *person, const Game *game, Problem *parting);

#endif
