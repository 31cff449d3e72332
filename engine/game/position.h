/* Positions that come from outside, as a question or typed in, rather than from play. */
#ifndef FLIP7_GAME_POSITION_H
#define FLIP7_GAME_POSITION_H

#include "engine/game/game.h"

#include <stdio.h>

/* For a check: sets `cause`, and is false. */
#define IMPOSSIBLE(...) (snprintf(cause, CAUSE_SIZE, __VA_ARGS__), false)

/* Every card in the position, wherever it lies. */
Pile position_cards(const Game *game);

/* Sets what follows from the other fields: `active` and `rules.deck`. */
void position_complete(Game *game);

/* Whether this completed position is a question that play can go on from. If not, `cause` says why. */
bool position_check(const Game *game, char cause[CAUSE_SIZE]);

#endif
