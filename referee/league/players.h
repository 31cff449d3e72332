/* Keeping the matchmaker to one version for each member: the last good one. */
#ifndef FLIP7_LEAGUE_PLAYERS_H
#define FLIP7_LEAGUE_PLAYERS_H

#include "referee/league/state.h"

/* Adds the prepared house bots as members, and seats them. */
void players_seat_house(League *league);

/* Replaces or removes an entrant's player, if it is no longer their last good submission. */
bool players_seat(League *league, Member *member, Problem *problem);

/* Frees the players that were replaced. No results file may be open. */
void players_sweep(League *league);
void players_free(League *league);

#endif
