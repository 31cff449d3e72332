/* What the sequel's champion sees of a position. Any change here needs `make train`. */
#ifndef FLIP7_VENGEANCE_FEATURES_H
#define FLIP7_VENGEANCE_FEATURES_H

#include "engine/model/race.h"
#include "engine/vengeance/prospects.h"

/* A row has these for its seat, and again for that seat's strongest rival. */
enum {
    SEAT_IS_ACTIVE,
    SEAT_HAS_STAYED,
    SEAT_NUMBERS_HELD,
    SEAT_HAS_ZERO,
    SEAT_HAS_HALF,
    SEAT_MINUS,
    SEAT_REPEAT_CHANCE,
    SEAT_MEAN_GAIN,
    SEAT_HOPE, /* Its outlook, less its points. */
    SEAT_WINS_BY_STREAK,
    SEAT_FINISHES_BY_STREAK,
    SEAT_DRAWS_OWED,
    SEAT_MUST_STAY,
    SEAT_HIGHEST_NUMBER,
    SEAT_SWAP_CAN_BUST,
    SEAT_CARDS_WAITING,
    SEAT_POINTS,
    SEAT_IS_MARKED,
    SEAT_SCORE,
    SEAT_PLACE = SEAT_SCORE + SCORE_INPUTS,
    SEAT_INPUTS = SEAT_PLACE + PLACE_INPUTS,
};

/* These are for its own seat alone. */
enum {
    OWN_HIDDEN_POINTS, /* That the Zero or the floor at 0 keeps out of its points. */
    OWN_MEAN_LOSS,
    OWN_STREAK_GAIN,
    OWN_LIVES_FOUR_MORE,
    OWN_LIVES_TO_FLIP_7,
    OWN_WINS_BY_ONE_CARD,
    OWN_LOWEST_NUMBER,
    OWN_HAS_UNLUCKY_7,
    OWN_BEST_STEAL,
    OWN_ATTACKS_TO_COME, /* How many cards to aim its rivals are likely to draw yet. */
    OWN_PICKS_WAITING,
    OWN_INPUTS,
};

enum {
    TABLE_MEAN_NUMBER = ROUND_INPUTS,
    TABLE_TWINS,
    TABLE_MEAN_MINUS,
    TABLE_ZERO_CHANCE,
    TABLE_UNLUCKY_7_CHANCE,
    TABLE_CHANCES, /* Of each kind from CARD_HALF on. */
    TABLE_INPUTS = TABLE_CHANCES + VENGEANCE_KINDS - CARD_HALF,
};

enum {
    AT_RIVAL = SEAT_INPUTS,
    AT_OWN = AT_RIVAL + SEAT_INPUTS,
    AT_RACE = AT_OWN + OWN_INPUTS,
    AT_TABLE = AT_RACE + RACE_INPUTS,
    INPUTS = AT_TABLE + TABLE_INPUTS,
};

/* What is worked out once for all the rows. */
typedef struct {
    const Game *game;
    Prospects prospects;
    Race race;
    float points[MAX_SEATS], outlook[MAX_SEATS]; /* Of each hand. */
} Survey;

/* The game must have a race. */
void survey_take(Survey *survey, const Game *game, Prior *prior);

/* Writes a row of INPUTS for each seat, `spacing` apart. `marked` is as in engine/model/analysis.h. */
void survey_write(const Survey *survey, int marked, float *rows, size_t spacing);

#endif
