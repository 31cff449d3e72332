/* The parts of standings_make that have files of their own. */
#ifndef FLIP7_STANDINGS_STAGES_H
#define FLIP7_STANDINGS_STAGES_H

#include "referee/standings/standings_state.h"
#include "referee/stats/ratings.h"

/* Makes a row for each name and version, sorted by those so that the order of the files cannot matter. */
void standings_merge_rows(Standings *standings, const StandingsRequest *request);

/* Starts a row's names. */
void row_name(Row *row, const char *name, size_t length, const StandingsRequest *request);

/* Fills in `skipped` and `missing_shards`, and warns of what the runs lack. */
void standings_note_gaps(Standings *standings);

/* Warns of bots that are not what their rows suggest: changed part way, built differently, or copies. */
void standings_note_identities(Standings *standings, const StandingsRequest *request);

/* Warns of ratings that are less sure than they look. */
void standings_note_doubts(Standings *standings, const Ratings *ratings, const StandingsRequest *request,
                           int anchor);

/* Sorts the rows, which have been in the order of the ratings, and finds how sure the gaps are. */
void standings_rank(Standings *standings, const Ratings *ratings, const StandingsRequest *request);

/* Adds a warning, and a caveat unless that is NULL or already there. */
void standings_warn(Standings *standings, const char *caveat, const char *format, ...) PRINTF_LIKE(3);

/* Adds a warning that is fit to be its own caveat. */
void standings_warn_openly(Standings *standings, const char *format, ...) PRINTF_LIKE(2);

static inline bool row_is_shown(const Row *row, const StandingsRequest *request) {
    return row->is_latest || !request->latest_only;
}

#endif
