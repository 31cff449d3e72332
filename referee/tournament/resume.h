/* Going on with a run from its results file. */
#ifndef FLIP7_CLI_RESUME_H
#define FLIP7_CLI_RESUME_H

#include "referee/tournament/tournament.h"

/* Locks and reads the file, and replaces the contest's settings by its own. */
bool resume_open(Contest *contest, const char *path, Problem *problem);

/* Once the user's settings have been read over those: refuses any that would change the games, and makes the
 * field the file's. A bot that the user named again is taken as now named, so it may have moved. */
bool resume_reconcile(Contest *contest, Problem *problem);

/* Once the bots are prepared: refuses one that has changed, unless --force. */
bool resume_check_versions(const Contest *contest, Problem *problem);

#endif
