/* The second stage of the ratings, when luck is subtracted: how far each strength moves once "won" is
 * replaced by "won, less the wins that the cards gave". Luck averages 0 whoever plays, so this aims at the
 * same strengths with less noise. It is one Newton step from the fit on wins. That is as exact as a new fit
 * once there are many games, and stays finite when a bot's luck exceeds its few wins. */
#ifndef FLIP7_STATS_LUCK_SHIFT_H
#define FLIP7_STATS_LUCK_SHIFT_H

#include "referee/stats/strengths.h"

/* How many wins each seat's luck gave it. They sum to 0. A seat with a chance of 0 is out of the game. */
void luck_in_wins(const double *chances, const double *luck, int seats, double *wins);

/* Sets each bot's `shift`. The likelihood no longer tells how noisy the result is, so this also starts
 * `scatter`, shaped as the information: the sums of products of what is left unexplained of each game. The
 * information must have been factorised. */
void luck_shift(const Strengths *fit, double *shift, Skyline *scatter);

#endif
