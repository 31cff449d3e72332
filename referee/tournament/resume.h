/* Going on with a run from its results file. */
#ifndef FLIP7_TOURNAMENT_RESUME_H
#define FLIP7_TOURNAMENT_RESUME_H

#include "referee/tournament/tournament.h"

/* Locks and reads the file that the settings say to resume, and replaces the tournament's settings and kind
 * by its own, with the `given` ones (which may be NULL) on top. It refuses a file of another command than the
 * kind that is set. */
bool resume_open(Tournament *tournament, const cJSON *given, Problem *problem);

/* Refuses settings that would change the games. resume_prepare does this too. */
bool resume_check_settings(const Tournament *tournament, Problem *problem);

/* Once the user's settings have been read over those: refuses any that would change the games, makes the
 * field the file's, and prepares it. A bot that the user named again is taken as now named, so it may have
 * moved; one that has changed is refused. */
bool resume_prepare(Tournament *tournament, Problem *problem);

#endif
