/* The files that the organiser writes, which may change while the league runs. A mistake in one stops a
 * league that is starting. A running one warns of it, and goes on as it was. */
#ifndef FLIP7_LEAGUE_ORGANISER_H
#define FLIP7_LEAGUE_ORGANISER_H

#include "referee/league/state.h"

/* Finds everybody, from the house, the records, the class list and submissions/, and seats what plays. */
bool organiser_gather(League *league, Problem *problem);

/* Gives a link to each entrant who has a page. */
bool organiser_write_links(League *league, Problem *problem);

/* Takes in any of league.json, entrants.csv and links.csv that has changed, and writes links that are due. */
void organiser_step(League *league);

#endif
