/* What could make the standings mislead. A warning is for whoever ran the games; its caveat is for the
 * public. */
#ifndef FLIP7_STANDINGS_WARNINGS_H
#define FLIP7_STANDINGS_WARNINGS_H

#include "referee/standings/rows.h"

/* Fills in `skipped` and `missing_shards`, and warns of what the runs lack. */
void standings_note_gaps(Standings *standings);

/* Warns of ratings that are less sure than they look, and of bots that are not what their rows suggest. The
 * rows must still be in the order of the ratings. */
void standings_note_doubts(Standings *standings, const Ratings *ratings, int anchor);

#endif
