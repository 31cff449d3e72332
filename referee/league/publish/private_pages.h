/* The files behind each entrant's link, in work/pages/. The server only hands them out. */
#ifndef FLIP7_LEAGUE_PUBLISH_PRIVATE_PAGES_H
#define FLIP7_LEAGUE_PUBLISH_PRIVATE_PAGES_H

#include "referee/league/state.h"
#include "referee/pages/publication.h"

/* Brings every entrant's state up to date, and with a server their page too. Reviewing their games is slow,
 * so past a second it leaves the rest of that for next time, and sets `has_more`. */
bool private_pages_write(const League *league, const Publication *publication, bool *has_more,
                         Problem *problem);

#endif
