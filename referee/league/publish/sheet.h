/* The standings as data. The grade sheet has everybody's own name, a row for each entrant who has nothing
 * that plays, and the causes. The public one has none of these. */
#ifndef FLIP7_LEAGUE_PUBLISH_SHEET_H
#define FLIP7_LEAGUE_PUBLISH_SHEET_H

#include "referee/league/state.h"
#include "referee/standings/standings.h"

cJSON *sheet_public_json(const League *league, const Standings *standings);
void sheet_csv(Text *out, const League *league, const Standings *standings);

/* The grade sheet on standard output, as the settings ask. Warnings go to standard error. */
void sheet_print(const League *league, const Standings *standings);

#endif
