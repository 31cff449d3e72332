/* A league's best entrants, for a final. Each publication leaves a note of the table, so they can be had at
 * once, and while the league runs. */
#ifndef FLIP7_LEAGUE_PUBLISH_FINALISTS_H
#define FLIP7_LEAGUE_PUBLISH_FINALISTS_H

#include "referee/league/state.h"
#include "referee/standings/standings.h"

/* Whether a league has been run in that folder, or is meant to be. */
bool is_league_folder(const char *path);

/* Adds the `top` best entrants (0 for all) to the field, best first: without the house bots, under their
 * public names, and in the versions that were rated. They are built, but not prepared. The league's rules,
 * clocks, memory and sandbox are read over `settings`, and `secrets` gains what a sandboxed bot must not
 * read. */
bool league_finalists(const char *path, int top, Field *field, Settings *settings, Words *secrets,
                      Problem *problem);

bool finalists_save(const League *league, const Standings *standings, Problem *problem);

#endif
