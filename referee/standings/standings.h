/* The result set's bots, each version apart, rated and put in order. */
#ifndef FLIP7_STANDINGS_STANDINGS_H
#define FLIP7_STANDINGS_STANDINGS_H

#include "referee/standings/rows.h"

/* Fails if the anchor is not there; free the standings even then. */
bool standings_make(Standings *standings, const ResultSet *results, const StandingsRequest *request,
                    Problem *problem);
void standings_free(Standings *standings);

#endif
