/* What a result set holds. result_set.h has what to do with one. */
#ifndef FLIP7_STANDINGS_RESULT_SET_STATE_H
#define FLIP7_STANDINGS_RESULT_SET_STATE_H

#include "referee/standings/dealt_games.h"

/* One run's part of one file. */
typedef struct {
    char *path;
    int part;      /* From 0, in a file that joins several. */
    Reader reader; /* At its end. */
    int run;
    int64_t games;        /* Repeats included. */
    Words first_versions; /* Of its bots, as its header line gave them. */
    bool is_from_release_1;
    bool is_saved; /* It came from saved tallies, so its run's `seen` lacks its games. */
    bool is_dealt; /* Its games are in the result set's `dealt`. */
} Source;

typedef struct {
    /* Set these before reading. */
    bool subtract_luck;       /* Work out the luck of games that do not state it, and rate without it. */
    const char *tally_folder; /* If set, each file's tallies are saved there, and spare reading it again. */

    /* If set, called once for each whole game that is read, rated or not; it is in source->reader. */
    void (*visit)(void *context, const Source *source);
    void *context;

    Run *runs;
    int run_count;
    Source **sources;
    int source_count;
    DealtGames dealt; /* Of runs that share a seed, or might yet and cannot be read twice. */
    Words warnings;   /* On files that were passed over. */
} ResultSet;

static inline const Header *result_set_header(const ResultSet *results, int run) {
    return &results->sources[results->runs[run].source]->reader.header;
}

#endif
