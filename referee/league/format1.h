/* All that opens a league's folder of format 1, which knew an entrant only by name, kept one file of a
 * platform's entry, and told entries apart by their dates. An entrant's record is written as format 2 once
 * these three steps are done for them, so a kill only means that they are taken again. */
#ifndef FLIP7_LEAGUE_FORMAT1_H
#define FLIP7_LEAGUE_FORMAT1_H

#include "referee/league/state.h"

/* Before the records are loaded. Where one holds the entries of several ids, each id gets a record of its
 * own, and the games of its entries are renamed in results/. It claims the folder if it must. */
bool format1_split_people(LeagueFolder *folder, Problem *problem);

/* Before the class list is read. */
void format1_find_ids(Entrants *entrants);

/* After the first look at submissions/. It notes what had been taken in, so that an unchanged entry keeps its
 * version and its time. A view only notes it in memory. */
bool format1_adopt_sources(League *league, Problem *problem);

#endif
