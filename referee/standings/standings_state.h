/* What standings hold. standings.h makes them. */
#ifndef FLIP7_STANDINGS_STANDINGS_STATE_H
#define FLIP7_STANDINGS_STANDINGS_STATE_H

#include "referee/standings/result_set.h"

enum { NO_ROW = -1, AVERAGE_ELO = 1500 };

typedef struct {
    Anchor anchor;           /* Without a name, a single run or a league keeps its own. */
    bool anchor_is_optional; /* An anchor that has played no game is then ignored. */
    bool latest_only;        /* Other versions count in the ratings, but are hidden. */
    const Words *expected;   /* If set, each of these entrants is shown, even with no version to show. */

    /* If set, says which versions are the latest, in place of the dates of the runs. */
    bool (*is_current)(void *context, const char *name, const char *version);

    /* If set, gives the name under which to show an entrant, or NULL for its own. */
    const char *(*alias)(void *context, const char *name);
    void *context;
} StandingsRequest;

typedef struct {
    char *name;             /* With "@" and the start of the version, where the entrant has several. */
    char *entrant_name;     /* Without. Both are under the alias. */
    char *real_name;        /* The entrant's own. */
    const Bot *entrant; /* As a results file has it. One that is only expected has no version. */
    int version_number, version_count; /* From 1, in the order in which they were first entered. */
    const char *first_played;          /* ISO 8601. */
    bool is_latest;

    BotTally tally;
    double elo;               /* NAN for an entrant that is only expected. */
    double elo_low, elo_high; /* The 95% interval; an end that the games do not bound is infinite. */
    double margin; /* A gap's 95% margin is the hypotenuse of its two rows'. Infinite if either end is. */
    double chance_above_next; /* That it is really stronger than the row below; NAN if no games link them. */
    int group;                /* Rows of different groups never met, even through others. */
} Row;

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
    int group_count;
    int closest_rival; /* The row that the leader is least surely ahead of, or NO_ROW, */
    double lead;       /* and by how many standard errors: 0 if they never met. */
    Field skipped;     /* Bots that could not start in the last run that they were entered for. */
    Field unplayed;    /* Entrants that are only expected. */
    Words missing_shards;
    Words warnings; /* Sentences on how the table could mislead. */
    Words caveats;  /* The same for the public: no path, seed or cause, and names under their aliases. */
} Standings;

/* The row, shown or hidden, that NAME (for its latest version) or NAME@VERSION means; else NO_ROW. Any start
 * of a version that tells it from the others will do. */
int standings_find(const Standings *standings, const char *name);

static inline bool standings_subtract_luck(const Standings *standings) {
    return standings->luck == LUCK_SUBTRACTED_AS_ASKED || standings->luck == LUCK_SUBTRACTED_AS_PLAYED;
}

static inline double ratio(double part, int64_t whole) {
    return whole > 0 ? part / (double)whole : __builtin_nan("");
}

#endif
