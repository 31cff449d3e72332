/* All that a league does besides playing, a little at a time. It is called between games and while resting.
 */
#ifndef FLIP7_LEAGUE_UPKEEP_H
#define FLIP7_LEAGUE_UPKEEP_H

#include "referee/league/state.h"

/* Never waits. */
bool upkeep_step(League *league, bool workers_are_busy, Problem *problem);

/* Waits until there may be something to do. */
void upkeep_pause(const League *league);

bool upkeep_is_out_of_time(const League *league);

#endif
