/* Setting a league up from its folder, and taking it down. */
#ifndef FLIP7_LEAGUE_OPENING_H
#define FLIP7_LEAGUE_OPENING_H

#include "referee/league/state.h"

/* For a league that is zero but for `typed`. Close it even if this fails. */
bool league_open(League *league, const char *path, Problem *problem);

/* Lets the server's clients in, and says where everything is. */
void league_announce(League *league);

void league_close(League *league);

#endif
