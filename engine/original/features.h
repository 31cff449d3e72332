/* What the model sees of a position: a closed-form estimate, and a row of network inputs for each seat.
 * Any change here needs `make train`. */
#ifndef FLIP7_ORIGINAL_FEATURES_H
#define FLIP7_ORIGINAL_FEATURES_H

#include "engine/original/cards.h"
#include "engine/original/feature_names.h"

enum { INPUTS = 2 * SEAT_INPUTS + RACE_INPUTS + TABLE_INPUTS };

/* A network corrects each seat's outlook, and an output of 1 is this many points. */
enum { POINTS_PER_OUTPUT = 16 };

/* The closed form: chances are a softmax of outlook / spread. */
typedef struct {
    int seats;
    uint32_t forfeited;
    float spread;             /* In points. It shrinks as the end nears. */
    float outlook[MAX_SEATS]; /* The likely total after this round. Only the differences count. */
} Prior;

/* Whether the game is unfinished, with two or more seats that can win. */
static inline bool features_has_race(const Game *game) {
    uint32_t contenders = ((1U << game->seats) - 1) & ~game->forfeited;
    return game->need != NEED_NOTHING && (contenders & (contenders - 1)) != 0;
}

/* Writes game->seats rows of INPUTS, `spacing` apart, for a game that has a race. `marked` is a seat for the
 * network to tell from the rest, or NO_SEAT. */
void features_write_spaced(const Game *game, int marked, Prior *prior, float *rows, size_t spacing);

static inline void features_write(const Game *game, int marked, Prior *prior, float *rows) {
    features_write_spaced(game, marked, prior, rows, INPUTS);
}

/* The closed form alone. */
void features_prior(const Game *game, Prior *prior);

#endif
