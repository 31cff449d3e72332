/* What any edition's model makes of a position. */
#ifndef FLIP7_MODEL_MODEL_H
#define FLIP7_MODEL_MODEL_H

#include "engine/game/game.h"

/* Fills chances[0] to chances[seats - 1], from any state. They sum to 1 unless every seat has forfeited. A
 * forfeited seat has 0, and the winner of a finished game exactly 1. */
void model_chances(const Game *game, double chances[MAX_SEATS]);

/* The mean change in the seat's points if it drew the next card. One that is aimed changes nothing. */
double model_gain(const Game *game, int seat);

/* The actor's mean points from staying and from hitting, if it played the round out alone and perfectly.
 * They are NAN unless it is a turn in an edition that has such a solver. Returns false without memory. */
bool model_solo_points(const Game *game, double *stay, double *hit);

#endif
