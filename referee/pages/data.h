/* All that a public page says, as the JSON that web/report/data.js describes. The only outside text that may
 * enter it is the title and the bots' names: no seed, path, command, `env`, fault detail or cause. The caller
 * deletes what these return. */
#ifndef FLIP7_PAGES_DATA_H
#define FLIP7_PAGES_DATA_H

#include "referee/pages/publication.h"

#include <time.h>

/* The heading and the ratings: the small part, which a league's page loads at every change. */
cJSON *data_table(const Publication *publication);

/* The rest: each bot's style and versions, who beat whom, and the replays. */
cJSON *data_detail(const Publication *publication);

/* Adds a time in ISO 8601, or null for 0. */
void data_add_time(cJSON *object, const char *key, time_t time);

#endif
