/* The files behind each entrant's link, in work/pages/. The server only hands them out. */
#ifndef FLIP7_LEAGUE_PUBLISH_PRIVATE_PAGES_H
#define FLIP7_LEAGUE_PUBLISH_PRIVATE_PAGES_H

#include "referee/league/state.h"
#include "referee/pages/own.h"

/* What a league tells an entrant of their own entry: an Author, with what it borrows. Zero is empty. */
typedef struct {
    Author author;
    char *cause, *check_lines, *benched_log;
} Particulars;

Particulars particulars_gather(const League *league, const Entrant *entrant);
void particulars_free(Particulars *particulars);

/* Brings every entrant's page up to date. Reviewing their games is slow,
 * so past a second it leaves the rest of that for next time, and sets `has_more`. */
bool private_pages_write(const League *league, const Publication *publication, bool *has_more,
                         Problem *problem);

#endif
