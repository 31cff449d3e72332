/* The questions of a recorded game, as its bots saw them. */
#ifndef FLIP7_NARRATE_QUESTIONS_H
#define FLIP7_NARRATE_QUESTIONS_H

#include "referee/results/header.h"
#include "referee/results/record.h"
#include "referee/tournament/schedule/dealing.h"

typedef struct {
    const Header *header;
    Keys keys;
    bool knows_rand; /* False if the seed has been taken out of the file. */
} Asker;

void asker_init(Asker *asker, const Header *header);

/* Appends the question that `replay` has come to, as an object without a line break. */
void asker_write(const Asker *asker, const Outcome *outcome, const Replay *replay, Text *out);

/* Appends a line for each question that `bot` (or -1 for any) was asked, with `bot`, `move` and `winner`.
 * The question that it forfeited has a null `move`, and its `fault`. */
void asker_write_game(const Asker *asker, const Outcome *outcome, int bot, Text *out);

#endif
