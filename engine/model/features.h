/* What the model sees of a position: a closed-form estimate, and a row of network inputs for each seat.
 * Any change here needs `make train`. */
#ifndef FLIP7_ANALYSIS_INPUTS_H
#define FLIP7_ANALYSIS_INPUTS_H

#include "engine/rules/game.h"

enum { SEAT_INPUTS = 32, RACE_INPUTS = 12, TABLE_INPUTS = 23 };
enum { INPUTS = 2 * SEAT_INPUTS + RACE_INPUTS + TABLE_INPUTS };

/* A network corrects each seat's outlook, and an output of 1 is this many points. */
enum { POINTS_PER_OUTPUT = 16 };

/* The closed form: chances are a softmax of outlook / spread. */
typedef struct {
    int seats;
    uint32_t forfeited;
    float spread;             /* In points. It shrinks as the end nears. */
    float outlook[MAX_SEATS]; /* The likely total after this round, less the best of them. */
} Prior;

/* Whether the game is unfinished, with two or more seats that can win. */
static inline bool inputs_has_race(const Game *game) {
    uint32_t contenders = ((1U << game->seats) - 1) & ~game->forfeited;
    return game->need != NEED_NOTHING && (contenders & (contenders - 1)) != 0;
}

/* Writes game->seats rows of INPUTS, for a game that has a race. `marked` is a seat for the network to tell
 * from the rest, or NO_SEAT. */
void inputs_write(const Game *game, int marked, Prior *prior, float *rows);

#endif
