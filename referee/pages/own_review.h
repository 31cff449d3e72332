/* `flip7 review`, for a bot's private page. */
#ifndef FLIP7_PAGES_OWN_REVIEW_H
#define FLIP7_PAGES_OWN_REVIEW_H

#include "referee/pages/row_statistics.h"

/* As `flip7 review` does by default, so that the two agree. */
enum { MOST_REVIEWED = 1000 };

/* Judges the games that were kept for that row's review, and adds those of its costliest moves to `replays`.
 * A JSON null if it has none. */
cJSON *own_review_describe(const RowStatistics *rows, int row, KeptGames *replays);

#endif
