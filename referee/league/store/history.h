/* The games in results/, tallied for the ratings and for the pages, and kept up to date without reading any
 * twice. */
#ifndef FLIP7_LEAGUE_STORE_HISTORY_H
#define FLIP7_LEAGUE_STORE_HISTORY_H

#include "referee/league/store/folder.h"
#include "referee/standings/result_cache.h"
#include "referee/standings/result_set.h"

/* Zero is empty. */
typedef struct {
    ResultSet results;
    ResultCache cache;
    Words paths;  /* Oldest first. */
    bool is_open; /* The last of them is being written. */
    int last_number;
    char *warning; /* Of what else results/ holds; or NULL. */
} History;

/* Mends what a kill or a full disk left of the last file. */
bool history_mend(const LeagueFolder *folder, Problem *problem);

/* Reads every file, and refuses games under other rules than `settings`. Without those it only reads, so the
 * league may be running. */
bool history_load(History *history, const LeagueFolder *folder, const Settings *settings, Problem *problem);

/* The path for the next file, which the caller frees. */
char *history_next_path(const History *history, const LeagueFolder *folder);

/* That file has been created. */
void history_open_file(History *history, const char *path);
bool history_catch_up(History *history, Problem *problem);
bool history_close_file(History *history, Problem *problem);
void history_free(History *history);

#endif
