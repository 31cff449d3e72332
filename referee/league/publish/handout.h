/* What every entrant is given beside their own page, in work/handout/: the assignment, the rules and the
 * protocol, the league's settings and scale of points, and which starters there are. */
#ifndef FLIP7_LEAGUE_PUBLISH_HANDOUT_H
#define FLIP7_LEAGUE_PUBLISH_HANDOUT_H

#include "referee/league/state.h"
#include "referee/standings/standings.h"

/* `standings` give the house bots' marks on the scale. */
bool handout_write(const League *league, const Standings *standings, Problem *problem);

#endif
