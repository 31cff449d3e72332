/* Who plays a seat that is not the learner's. */
#ifndef FLIP7_PYTHON_RIVAL_H
#define FLIP7_PYTHON_RIVAL_H

#include "engine/game/game.h"
#include "engine/game/rng.h"

/* In the order of KINDS in flip7/rivals.py. A policy is a Python function, so its table has to wait for it.
 */
typedef enum {
    RIVAL_POLICY,
    RIVAL_RANDOM,
    RIVAL_STAY_AT,
    RIVAL_COUNTER,
    RIVAL_RACER,
    RIVAL_CHAMPION
} RivalKind;

typedef struct {
    int kind;    /* RivalKind */
    int setting; /* Which policy, the points to stay at, or the champion's depth. */
} Rival;

bool rival_is_valid(Rival rival);

/* The move of a bundled bot, for the seat that is asked. */
Move rival_move(Rival rival, const Game *game, Rng *dice);

#endif
