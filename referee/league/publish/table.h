/* The league's table: the standings of the versions that play now, under their public names. */
#ifndef FLIP7_LEAGUE_PUBLISH_TABLE_H
#define FLIP7_LEAGUE_PUBLISH_TABLE_H

#include "referee/league/state.h"
#include "referee/standings/standings.h"

/* It has a row for each member who has a player, and tells the matchmaker what it says of them. Free the
 * standings even on failure. */
bool table_make(Standings *standings, League *league, Problem *problem);

Member *table_member(const League *league, const Row *row);

/* What it told the matchmaker, to be carried out of a task, */
cJSON *table_news(const League *league);

/* and taken in by the league, whose players may have changed meanwhile. */
void table_take_news(League *league, const cJSON *news);

#endif
