/* Chooses the viewer's games from a sample: the highlights, a win for each bot, then others by lot. */
#ifndef FLIP7_REPORT_HTML_REPLAYS_H
#define FLIP7_REPORT_HTML_REPLAYS_H

#include "referee/pages/sample.h"
#include "referee/standings/standings.h"

/* A JSON list of at most about 2 MiB, which the caller deletes. */
cJSON *replays_describe(const Sample *sample, const Standings *standings);

#endif
