/* Making the league's own copy of an entry. A task copies a source into a draft, and the league then files
 * the draft under kept/. What is new is told by the files' contents, and never by their dates. */
#ifndef FLIP7_LEAGUE_INTAKE_KEEPING_H
#define FLIP7_LEAGUE_INTAKE_KEEPING_H

#include "referee/league/state.h"

/* The task's part. It also clears away the files of the entrant's oldest entries, if they take much room. */
cJSON *keeping_copy(const LeagueFolder *folder, const Entrant *entrant, const EntrySource *source,
                    Problem *problem);

/* What to record of the source, which borrows from both. */
Taken keeping_taken(const EntrySource *source, const cJSON *copy);

/* Takes what the task gave. A source that changed meanwhile is dropped, to be copied again. One that holds
 * the latest entry's files is no new entry, but has that examined again if it failed. `arrival` is NULL
 * unless it is known from elsewhere. */
bool keeping_file(League *league, Entrant *entrant, const cJSON *copy, const Arrival *arrival,
                  Problem *problem);

#endif
