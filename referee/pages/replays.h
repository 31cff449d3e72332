/* The games that a page can replay. */
#ifndef FLIP7_PAGES_REPLAYS_H
#define FLIP7_PAGES_REPLAYS_H

#include "referee/pages/row_statistics.h"

/* The public list: the chosen games, the highlights, a win and a loss for each bot, then others by lot. The
 * caller deletes what these return. */
cJSON *replays_describe(const RowStatistics *rows);

/* One game, from its first card, with its seats named. NULL if one of them has no row to name it. */
cJSON *replay_describe_whole(const RowStatistics *rows, KeptGame *game, const char *reason);

/* One game, of which about the last `steps` are shown, for the caller to add its seats to. */
cJSON *replay_describe_unseated(const Publication *publication, KeptGame *game, const char *reason,
                                size_t steps);

/* The steps that each of this many games may show, for the page to stay small. */
size_t replay_fair_steps(int games);

/* Adds the `id` by which a link names the game. */
void replay_add_id(cJSON *object, const char *key, const GameStatistics *statistics, const KeptGame *game);

#endif
