/* A result set, and how each file takes its place in one: which run it belongs to, and which of its games are
 * new. */
#ifndef FLIP7_STANDINGS_SOURCES_H
#define FLIP7_STANDINGS_SOURCES_H

#include "referee/standings/dealt_games.h"

/* One run's part of one file. */
typedef struct {
    char *path;
    int part;      /* From 0, in a file that joins several. */
    Reader reader; /* At its end. */
    int run;
    int64_t games;        /* Repeats included. */
    Words first_versions; /* Of its bots, as its header line gave them. */
    bool is_saved;        /* It came from saved tallies, so its run's `seen` lacks its games. */
    bool is_dealt;        /* Its games are in the result set's `dealt`. */
} Source;

typedef struct {
    /* Set these before reading. */
    bool subtract_luck; /* Work out the luck of games that do not state it, and rate without it. */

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

/* A source whose reader is zero but for its path. */
Source *source_new(const char *path);
void source_free(Source *source);

/* Whether the result set has no run with that header's id or seed. */
bool source_would_be_alone(const ResultSet *results, const Header *header);

/* Once its header is read: hands it to the result set, even on failure, and finds or starts its run. */
bool source_enter(ResultSet *results, Source *source, Problem *problem);

/* These count its reader's game. The second passes over one that the result set has already. */
void source_tally_game(ResultSet *results, const Source *source);
void source_count_game(ResultSet *results, Source *source);

/* Tells its run what the header has come to say. Fails if other bots joined in another file of the run. */
bool source_settle(ResultSet *results, const Source *source, Problem *problem);

/* Whether --force has let other code play on under that bot's name. */
bool source_has_changed(const Source *source, int bot);

/* The last source of that file, or NULL. */
Source *source_find(const ResultSet *results, const char *path);

#endif
