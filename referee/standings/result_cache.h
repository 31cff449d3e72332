/* Spares a league from replaying a term's games at each start, by saving what was worked out from them: each
 * file's tallies, and the statistics of all the files together.
 *
 * It is a cache in this build's own layout, and no stored format. If it is missing, damaged or from another
 * release, or a file that it covers has changed or gone, the games are read instead. */
#ifndef FLIP7_STANDINGS_RESULT_CACHE_H
#define FLIP7_STANDINGS_RESULT_CACHE_H

#include "referee/standings/statistics/game_statistics.h"

typedef struct {
    char *name;
    uint64_t stamp;
} CachedFile;

/* Set `folder` and zero the rest. */
typedef struct {
    const char *folder;
    bool is_read_only;         /* Another process may be keeping it. */
    GameStatistics statistics; /* Of every rated game in the result set. */
    int64_t games_read;        /* Those that the cache did not spare. */

    CachedFile *files; /* That the saved statistics cover, in the order in which they were read. */
    int file_count;
    int saved_sources; /* How many of the result set's sources those files make. */
} ResultCache;

/* Reads the files into an empty result set, and saves what the cache lacked. From then on the statistics
 * follow the games that the result set gains, so the cache must not move. */
bool result_cache_read(ResultCache *cache, ResultSet *results, const Words *paths, Problem *problem);

/* Call it only when every file has been read to its end. It only spares work, so a failure is silent. */
void result_cache_save(ResultCache *cache, const ResultSet *results);

void result_cache_free(ResultCache *cache);

#endif
