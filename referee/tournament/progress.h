/* The live line that a terminal shows while games are played. */
#ifndef FLIP7_TOURNAMENT_PROGRESS_H
#define FLIP7_TOURNAMENT_PROGRESS_H

#include "referee/standings/result_set.h"

typedef struct {
    bool is_live;
    int64_t started, shown_at;
    int64_t games_at_start;
} Progress;

void progress_start(Progress *progress, int64_t games_at_start);

/* Whether it is time to show a new line; never, off a terminal. */
bool progress_is_due(Progress *progress);

/* Games a second since the start. */
double progress_rate(const Progress *progress, int64_t games);

/* Games done, the rate, the time left and the leaders. */
void progress_show_run(const Progress *progress, const ResultSet *results, int64_t planned);

#endif
