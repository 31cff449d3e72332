/* What could make the standings mislead. A warning is for whoever ran the games; its caveat is for the
 * public. */
#ifndef FLIP7_STANDINGS_WARNINGS_H
#define FLIP7_STANDINGS_WARNINGS_H

#include "referee/standings/rows.h"

/* Adds a warning, and a caveat unless that is NULL or already there. */
void standings_warn(Standings *standings, const char *caveat, const char *format, ...) PRINTF_LIKE(3);

/* Fills in `skipped` and `missing_shards`, and warns of what the runs lack. */
void standings_note_gaps(Standings *standings);

/* Warns of ratings that are less sure than they look. The rows must still be in the order of the ratings. */
void standings_note_doubts(Standings *standings, const Ratings *ratings, int anchor);

#endif
