/* What a league tells an entrant of their own submission. Each publication leaves a note of it, from which
 * `flip7 report --bot` makes the same page without a server. */
#ifndef FLIP7_LEAGUE_PUBLISH_PARTICULARS_H
#define FLIP7_LEAGUE_PUBLISH_PARTICULARS_H

#include "referee/league/state.h"
#include "referee/pages/own.h"

/* An Author, with what it borrows. Zero is empty. */
typedef struct {
    Author author;
    char *cause, *check_lines, *log;
    cJSON *note;
} Particulars;

Particulars particulars_gather(const League *league, const Member *member);

/* Into the entrant's folder of pages, which must exist. */
bool particulars_save(const Particulars *particulars, const LeagueFolder *folder, Problem *problem);

/* The author has no name unless `path` is a league's folder, with a note on that entrant. */
void particulars_recall(Particulars *particulars, const char *path, const char *name);
void particulars_free(Particulars *particulars);

#endif
