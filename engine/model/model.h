/* Each seat's chance to win the game. */
#ifndef FLIP7_MODEL_MODEL_H
#define FLIP7_MODEL_MODEL_H

#include "engine/game/game.h"

/* Fills chances[0] to chances[seats - 1], from any state. They sum to 1 unless every seat has forfeited. A
 * forfeited seat has 0, and the winner of a finished game exactly 1. */
void model_chances(const Game *game, double chances[MAX_SEATS]);

#endif
