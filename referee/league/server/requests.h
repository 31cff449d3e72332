/* Which request gets which answer. */
#ifndef FLIP7_LEAGUE_SERVER_REQUESTS_H
#define FLIP7_LEAGUE_SERVER_REQUESTS_H

#include "referee/http/listen.h"
#include "referee/league/store/folder.h"

/* In a guarded worker, until it is dismissed. It reports a byte after each upload. False if it cannot start.
 */
bool requests_answer(const Listener *listener, const LeagueFolder *folder, bool takes_uploads);

#endif
