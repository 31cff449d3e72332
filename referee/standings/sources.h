/* How a file takes its place in a result set, for the files that feed one. */
#ifndef FLIP7_STANDINGS_SOURCES_H
#define FLIP7_STANDINGS_SOURCES_H

#include "referee/standings/result_set_state.h"

/* A source whose reader is zero but for its path. */
Source *source_new(const char *path);
void source_free(Source *source);

/* Whether the result set has no run with that header's id or seed. */
bool source_would_be_alone(const ResultSet *results, const Header *header);

/* Once its header is read: hands it to the result set, even on failure, and finds or starts its run. */
bool source_enter(ResultSet *results, Source *source, Problem *problem);

/* Makes sure that a run's games are remembered before the newest source is read, as that may repeat them. */
bool sources_recall_run(ResultSet *results, int run, Problem *problem);

/* Counts its reader's game, unless the result set has it already. */
void source_count_game(ResultSet *results, Source *source);

/* Tells its run what the header has come to say. Fails if other bots joined in another file of the run. */
bool source_settle(ResultSet *results, const Source *source, Problem *problem);

/* Frees what its reader needs only while reading. A result set may have thousands of files. */
void source_put_by(Source *source);

/* Whether --force has let other code play on under that bot's name. */
bool source_has_changed(const Source *source, int bot);

/* The last source of that file, or NULL. */
Source *source_find(const ResultSet *results, const char *path);

#endif
