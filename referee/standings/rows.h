/* The rows of the standings: one for each name and version among the result set's bots. */
#ifndef FLIP7_STANDINGS_ROWS_H
#define FLIP7_STANDINGS_ROWS_H

#include "referee/standings/ranking.h"
#include "referee/standings/result_set.h"

typedef struct {
    Anchor anchor;           /* Without a name, a single run or a league keeps its own. */
    bool anchor_is_optional; /* An anchor that has played no game is then ignored. */
    bool latest_only;        /* Other versions count in the ratings, but are hidden. */
    const Words *expected;   /* If set, each of these entrants is shown, even with no version to show. */

    /* If set, says which versions are the latest, in place of the dates of the runs. */
    bool (*is_current)(void *context, const char *name, const char *version);

    /* If set, says who has left a league. Their games count in the ratings, but they are hidden. */
    bool (*has_left)(void *context, const char *name);

    /* If set, gives the name under which to show an entrant, or NULL for its own. */
    const char *(*alias)(void *context, const char *name);
    void *context;
    const cJSON *extra_json; /* Fields that standings_print adds to the JSON, or NULL. */
} StandingsRequest;

typedef enum {
    LUCK_KEPT,
    LUCK_KEPT_THOUGH_SOME_IS_KNOWN,
    LUCK_SUBTRACTED_AS_ASKED,
    LUCK_SUBTRACTED_AS_PLAYED
} LuckMethod;

/* Borrows from its result set, so it lasts until that changes. */
typedef struct {
    const ResultSet *results;
    int *runs; /* The rated ones, oldest first. */
    int run_count;
    Row *rows; /* Those shown, best first; then those hidden, whose margins and intervals are rough. */
    int count, total;
    int **row_of; /* By run, then by bot: its row. NULL for a run that is not rated. */
    int64_t games, decisions;
    LuckMethod luck;
    int closest_rival; /* As in a Lead. */
    double lead;
    Field skipped;  /* Bots that could not start in the last run that they were entered for. */
    Field unplayed; /* Entrants that are only expected. */
    Words missing_shards;
    Words warnings; /* Sentences on how the table could mislead. */
    Words caveats;  /* The same for the public: no path, seed or cause, and names under their aliases. */
} Standings;

/* Makes the rows, sorted by name and version so that the order of the files cannot matter. */
void standings_merge_rows(Standings *standings, const StandingsRequest *request);

/* Adds a row for each expected entrant that has no latest version. */
void standings_add_expected(Standings *standings, const StandingsRequest *request);

/* The row, shown or hidden, that NAME (for its latest version) or NAME@VERSION means; else NO_ROW. Any start
 * of a version that tells it from the others will do. */
int standings_find(const Standings *standings, const char *name);

/* As standings_find, but a failure says why there is none. */
bool standings_require(const Standings *standings, const char *name, int *row, Problem *problem);

static inline bool standings_subtract_luck(const Standings *standings) {
    return standings->luck == LUCK_SUBTRACTED_AS_ASKED || standings->luck == LUCK_SUBTRACTED_AS_PLAYED;
}

#endif
