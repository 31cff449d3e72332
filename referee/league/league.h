/* `flip7 league`: a contest that rates whatever is handed in, for as long as it runs.
 *
 *     submissions/ --inbox--> intake --> kept/ --games--> matchmaker -------> results/ --publish--> site/
 *          ^                                                   ^                           |
 *        server                                                +--------- margins ---------+
 *
 * One process decides everything and alone writes kept/ and results/, each by a step that a kill cannot leave
 * half done. It holds nothing that it could not read back from those, so starting again is just starting. All
 * that is slow, or that touches what an entrant sent, runs in a task (task.h); and the server is a process
 * apart. */
#ifndef FLIP7_LEAGUE_LEAGUE_H
#define FLIP7_LEAGUE_LEAGUE_H

#include "referee/league/state.h"

/* Runs the league in that folder until it is interrupted, or until --once or --max-seconds ends it; then it
 * prints the grade sheet. */
bool league_run(const char *path, LeagueCommandLine typed, Problem *problem);

/* Frees all that it holds, and ends its processes. */
void league_close(League *league);

#endif
