/* Exact odds of the next card, for a seat that is still in the round. */
#ifndef FLIP7_ANALYSIS_ODDS_H
#define FLIP7_ANALYSIS_ODDS_H

#include "engine/rules/game.h"

/* The chance that the next card busts `seat`: 0 while it holds a Second Chance. */
double odds_bust(const Game *game, int seat);

/* The mean change in the hand's points if `seat` drew the next card. A bust loses them all, and an action
 * card changes nothing. */
double odds_gain(const Game *game, int seat);

#endif
