/* The games of several results files, pooled: read whole or as they grow. Each file takes its place in a run,
 * and only those of its games count that are new. A zeroed result set is empty. */
#ifndef FLIP7_STANDINGS_RESULT_SET_H
#define FLIP7_STANDINGS_RESULT_SET_H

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

/* Tells its run what the header has come to say. Fails if other bots joined in another file of the run. */
bool source_settle(ResultSet *results, const Source *source, Problem *problem);

/* Whether --force has let other code play on under that bot's name. */
bool source_has_changed(const Source *source, int bot);

/* The last source of that file, or NULL. */
Source *source_find(const ResultSet *results, const char *path);

/* Reads a whole file. Files with other rules or seats are refused. */
bool result_set_read(ResultSet *results, const char *path, Problem *problem);

/* Reads the files and folders, as result_files_find takes them. */
bool result_set_read_all(ResultSet *results, const Words *paths, Problem *problem);

/* Follows a file that is being written: reads the whole lines that it has gained since the last call. */
bool result_set_catch_up(ResultSet *results, const char *path, Problem *problem);

/* Starts a result set on a file that its caller is writing, given its header line. */
bool result_set_begin(ResultSet *results, const char *path, const char *header, Problem *problem);

/* Takes the next line written to the result set's only file, with the code that reads it later. */
ReadResult result_set_append(ResultSet *results, const char *line, size_t length, Problem *problem);

void result_set_free(ResultSet *results);

/* The rated runs in the order in which they began or last had a bot changed. The caller frees the list. */
int *result_set_rated_runs(const ResultSet *results, int *count);

#endif
