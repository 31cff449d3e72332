/* What the first game's champion sees of a position. Any change here needs `make train`. */
#ifndef FLIP7_ORIGINAL_FEATURES_H
#define FLIP7_ORIGINAL_FEATURES_H

#include "engine/model/race.h"
#include "engine/original/cards.h"

enum { ACTION_KINDS = 3 };

/* Those before SEAT_POINTS are 0 for a seat that has left the round. */
enum {
    SEAT_IS_ACTIVE,
    SEAT_HAS_SECOND_CHANCE,
    SEAT_HAS_X2,
    SEAT_NUMBERS_HELD,
    SEAT_REPEAT_CHANCE,
    SEAT_MEAN_LOSS,
    SEAT_MEAN_GAIN,
    SEAT_STREAK_GAIN,
    SEAT_LIVES_THREE_MORE,
    SEAT_LIVES_TO_FLIP_7,
    SEAT_WINS_BY_ONE_CARD,
    SEAT_WINS_BY_STREAK,
    SEAT_FINISHES_BY_STREAK,
    SEAT_DRAWS_OWED,
    SEAT_OWED_RISK,
    SEAT_OWED_LOSS,
    SEAT_POINTS,
    SEAT_SCORE,
    SEAT_PLACE = SEAT_SCORE + SCORE_INPUTS,
    SEAT_ACTIONS = SEAT_PLACE + PLACE_INPUTS, /* Yet to be played, by kind. */
    SEAT_IS_MARKED = SEAT_ACTIONS + ACTION_KINDS,
    SEAT_INPUTS,
};

enum {
    TABLE_MEAN_NUMBER = ROUND_INPUTS,
    TABLE_TWINS,
    TABLE_MEAN_PLUS,
    TABLE_X2_CHANCE,
    TABLE_FREEZE_CHANCE,
    TABLE_FLIP_THREE_CHANCE,
    TABLE_SECOND_CHANCE_CHANCE,
    TABLE_ATTACKS_IN_DECK,
    TABLE_ACTIONS,
    TABLE_INPUTS = TABLE_ACTIONS + ACTION_KINDS,
};

/* A row holds the seat, its strongest rival, the race between them, and the table. */
enum { INPUTS = 2 * SEAT_INPUTS + RACE_INPUTS + TABLE_INPUTS };

/* As `describe` in engine/model/analysis.h, with the rows `spacing` apart. */
void features_write(const Game *game, int marked, Prior *prior, float *rows, size_t spacing);

/* The formula alone. */
void features_prior(const Game *game, Prior *prior);

#endif
