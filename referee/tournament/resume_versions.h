/* Whether the bots of a run that is resumed are still those that played it. */
#ifndef FLIP7_TOURNAMENT_RESUME_VERSIONS_H
#define FLIP7_TOURNAMENT_RESUME_VERSIONS_H

#include "referee/tournament/tournament.h"

/* Once the bots are prepared: refuses one that has changed, unless --force. */
bool resume_check_versions(Tournament *tournament, Problem *problem);

#endif
