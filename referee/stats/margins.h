/* The last stage of the ratings: one margin for each bot that serves for comparing it with any other. These
 * are Firth's quasi-variances: numbers q such that q[i] + q[j] is as near as can be, as a ratio, to the
 * variance of the gap between i and j. Unlike an interval, a margin owes nothing to where the scale is
 * centred.
 *
 * Only bots that games link can be compared, so each such group is fitted apart. In a large group the q of a
 * few dozen yardsticks are fitted to each other, and every other bot's to those. */
#ifndef FLIP7_STATS_MARGINS_H
#define FLIP7_STATS_MARGINS_H

#include "referee/stats/rating.h"
#include "referee/stats/strengths.h"

/* Sets each rating's group. */
void margins_find_groups(Ratings *ratings, const Strengths *fit);

/* A flag for each bot, which the caller frees: in each group the current bots first, and of those the ones
 * with most wins. `is_current` may be NULL. */
bool *margins_choose_yardsticks(const Ratings *ratings, const Strengths *fit, const bool *is_current);

/* Replaces the rough margin of each bot that has a point, as every yardstick must. */
void margins_fit(Ratings *ratings, const bool *is_yardstick);

#endif
