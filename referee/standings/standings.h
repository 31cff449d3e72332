/* A league's bots, each version apart, rated and put in order. */
#ifndef FLIP7_RESULTS_STANDINGS_H
#define FLIP7_RESULTS_STANDINGS_H

#include "referee/standings/result_set.h"

enum { NO_ROW = -1, AVERAGE_ELO = 1500 };

typedef struct {
    char *name; /* With "@" and the start of the version, where the league has several of that name. */
    const Entrant *entrant;
    BotTally tally;
    double elo;
    double elo_low, elo_high; /* The 95% interval; an end that the games do not bound is infinite. */
    double chance_above_next; /* That it is really stronger than the row below; NAN if none has played. */
    bool is_latest;
} Row;

/* Borrows from its league. */
typedef struct {
    const League *league;
    Row *rows; /* Best first. */
    int count;
    int **row_of; /* By run, then by bot: its row, or NO_ROW if that is not shown. */
    int64_t games, decisions;
    int closest_rival; /* The row that the leader is least surely ahead of, or NO_ROW, */
    double lead;       /* and by how many standard errors. */
    Field skipped;     /* Bots that could not start in the last run that they were entered for. */
    Words missing_shards;
    Words warnings; /* Sentences on what the games lack. */
} Standings;

/* With `latest_only`, older versions count in the ratings but get no row. Without an anchor,
 * a single run keeps its own. Fails if the anchor is not there; free the standings even then. */
bool standings_compute(Standings *standings, const League *league, const Anchor *anchor, bool latest_only,
                       Problem *problem);
void standings_free(Standings *standings);

/* The seed, or the results file, that all the league's files share; else NULL. */
const char *standings_seed(const Standings *standings);
const char *standings_path(const Standings *standings);

/* Adds what is missing from the league's runs to `skipped`, `missing_shards` and `warnings`. */
void standings_note_gaps(Standings *standings);

static inline double ratio(double part, int64_t whole) {
    return whole > 0 ? part / (double)whole : __builtin_nan("");
}

#endif
