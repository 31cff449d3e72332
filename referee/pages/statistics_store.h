/* Keeping a league's game statistics up to date without reading any game twice. What is saved is only a
 * cache: it says how much of each results file it covers, so it may be stale, or lost, at any moment. */
#ifndef FLIP7_PAGES_STATISTICS_STORE_H
#define FLIP7_PAGES_STATISTICS_STORE_H

#include "referee/pages/game_statistics.h"

/* Takes in the games that the files have gained. They may be stored in any form that a reader takes, except
 * that a growing one is plain lines. A file that has not grown costs one stat. If a file has shrunk or gone,
 * it starts afresh. */
bool statistics_follow(GameStatistics *statistics, const Words *paths, bool last_is_growing,
                       Problem *problem);

/* Into empty statistics, which stay empty if the file is missing, damaged or from another build. */
void statistics_load(GameStatistics *statistics, const char *path);

/* Replaces the file whole. It holds what bots printed, so only its owner can read it. */
bool statistics_save(const GameStatistics *statistics, const char *path, Problem *problem);

#endif
