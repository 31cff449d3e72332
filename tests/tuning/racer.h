/* The bundled `racer` with its numbers laid open, and a few more rules, to give `tune` twenty numbers. */
#ifndef FLIP7_TESTS_TUNING_RACER_H
#define FLIP7_TESTS_TUNING_RACER_H

#include "engine/game/game.h"

enum {
    MARGIN,      /* The gain in points that a hit must promise. */
    URGENCY,     /* How much a deficit lowers that. */
    SAFE_LEAD,   /* At the target, it stays with this lead. */
    USUAL_HAND,  /* What it expects of a rival who is still drawing. */
    UNUSED,      /* Does nothing. */
    HORIZON,     /* Added to the points left, which divide the deficit. */
    CAUTION,     /* Added to the urgency when it leads. */
    ALARM,       /* It chases a rival who is this near the target, */
    CHASE,       /* until it leads by this much. */
    FIVE_CARDS,  /* Added to the gain with five numbers, */
    SIX_CARDS,   /* with six, */
    DOUBLED,     /* with a x2, */
    PER_POINT,   /* for each point that the hand is above 25, */
    PER_RIVAL,   /* for each rival who is still in the round, */
    PER_ROUND,   /* and for each round after the fifth. */
    FLIP_THREE,  /* What it reckons that a Flip Three costs its target. */
    IDLE_FREEZE, /* What a Freeze is worth to one who would stay anyway. */
    THREAT,      /* A rival this far behind the best counts half. */
    SELFISHNESS, /* How much its own points count when it aims. */
    ALSO_UNUSED,
    RACER_NUMBERS,
};

/* With these it plays as the bundled `racer` does. */
extern const double USUAL_NUMBERS[RACER_NUMBERS];

Move open_racer_move(const Game *game, const double numbers[RACER_NUMBERS]);

#endif
