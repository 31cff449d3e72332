/* All that a page says, as the JSON that assets/data.js describes. A page is published, so the only outside
 * text that may enter it is the bots' names: no seed, run id, path, command, `env`, fault detail or cause. */
#ifndef FLIP7_REPORT_HTML_DATA_H
#define FLIP7_REPORT_HTML_DATA_H

#include "referee/pages/game_statistics.h"
#include "referee/standings/standings.h"

/* The caller deletes it. */
cJSON *data_describe(const Standings *standings, const Survey *survey);

#endif
