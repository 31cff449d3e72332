/* Making the league's own copy of an entry. A task copies it into a draft, and the league then files the
 * draft under kept/. */
#ifndef FLIP7_LEAGUE_INTAKE_KEEPING_H
#define FLIP7_LEAGUE_INTAKE_KEEPING_H

#include "referee/league/store/member.h"

/* The task's part. It also clears away the files of the member's oldest submissions, if they take much room.
 */
cJSON *keeping_copy(const Member *member, const LeagueFolder *folder, double deadline, Problem *problem);

/* Takes what that gave. An entry that changed meanwhile is dropped, to be copied again. One with the same
 * contents as the latest submission is no new submission, but has that examined again if it failed. */
bool keeping_file(Member *member, const cJSON *copy, const LeagueFolder *folder, double deadline,
                  const char *terms, Problem *problem);

#endif
