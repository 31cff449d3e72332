/* The games that a page can replay. The caller deletes what these return. */
#ifndef FLIP7_PAGES_REPLAYS_H
#define FLIP7_PAGES_REPLAYS_H

#include "referee/pages/publication.h"
#include "referee/standings/statistics/row_statistics.h"

/* The public list: the chosen games, the highlights, a win and a loss for each bot, then others by lot. */
cJSON *replays_describe(const Publication *publication, const RowStatistics *rows);

/* One game, of which about the last `steps` are shown. Its seats are named by their rows, or as in the
 * results if `rows` is NULL. */
cJSON *replay_describe(const Publication *publication, const RowStatistics *rows, const KeptGame *game,
                       const char *reason, size_t steps);

/* The steps that each of this many games may show, for the page to stay small. */
size_t replay_fair_steps(int games);

/* Adds the id by which a link names the game. */
void replay_add_id(cJSON *object, const char *key, const Publication *publication, const KeptGame *game);

#endif
