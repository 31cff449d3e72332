/* Where an entrant stands, in words. Nothing here is stored: it follows from kept/, the games and the
 * deadline. */
#ifndef FLIP7_LEAGUE_PUBLISH_STATUS_H
#define FLIP7_LEAGUE_PUBLISH_STATUS_H

#include "referee/league/state.h"

/* A version may fault in one game of so many. */
enum { GAMES_A_FAULT = 50 };

/* "rated", "playing", "rejected" or "missing", by the verdicts so far. */
const char *status_by_verdicts(const League *league, const Entrant *entrant);

/* The same, but "playing" until the latest entry is checked, so that no grade sheet passes for final before.
 */
const char *status_on_sheet(const League *league, const Entrant *entrant);

/* Whether their bot has had its games, and its record does not yet say rightly if it faults too often. */
bool status_awaits_fault_verdict(const League *league, const Entrant *entrant);

/* The caller frees what these return, which is NULL where there is nothing to say. */

char *status_faults(const int64_t faults[FAULT_KINDS], int64_t games);

/* Why the latest entry does not play, and the faults of the one that does. The organiser is also told what
 * they can do about it, and what is wrong with the machine. */
char *status_cause(const League *league, const Entrant *entrant, bool is_for_organiser);

#endif
