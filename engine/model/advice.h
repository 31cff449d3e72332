/* What each legal move is worth to the seat that is asked. */
#ifndef FLIP7_MODEL_ADVICE_H
#define FLIP7_MODEL_ADVICE_H

#include "engine/game/game.h"

typedef struct {
    int count;
    int best;              /* An index: the move that the champion plays. */
    Move move[MAX_LEGAL];  /* In the order of game_legal. */
    double win[MAX_LEGAL]; /* The asked seat's chance to win after that move. */
} Advice;

/* With no question due, `count` is 0. */
void advice_for(const Game *game, Advice *advice);

/* The same with a deeper look-ahead, from 1 (as advice_for) to ADVICE_MAX_DEPTH. Only close moves are
 * followed deeper, so the others keep the chance from the level that ruled them out. */
enum { ADVICE_MAX_DEPTH = 3 };
void advice_at_depth(const Game *game, int depth, Advice *advice);

#endif
