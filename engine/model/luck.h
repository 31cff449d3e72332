/* How much one card helped. */
#ifndef FLIP7_ANALYSIS_LUCK_H
#define FLIP7_ANALYSIS_LUCK_H

#include "engine/rules/game.h"

/* The summed chance to win of the `seats` (bit s for seat s) once `drawn` is drawn, less the mean of the same
 * over the pile. So its own mean over the pile is 0, however wrong the chances are. `before` must need a
 * card, and have `drawn` in its pile. */
double luck_of_draw(const Game *before, Card drawn, uint32_t seats);

#endif
