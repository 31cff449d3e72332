/* What each legal move is worth to the seat that is asked. */
#ifndef FLIP7_ANALYSIS_ADVICE_H
#define FLIP7_ANALYSIS_ADVICE_H

#include "engine/rules/game.h"

typedef struct {
    int count;
    int best;              /* An index: the move that the champion plays. */
    Move move[MAX_SEATS];  /* In the order of game_legal. */
    double win[MAX_SEATS]; /* The asked seat's chance to win after that move. */
} Advice;

/* With no question due, `count` is 0. */
void advice_for(const Game *game, Advice *advice);

#endif
