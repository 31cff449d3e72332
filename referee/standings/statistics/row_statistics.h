/* The game statistics, gathered by row of the standings. */
#ifndef FLIP7_STANDINGS_STATISTICS_ROW_STATISTICS_H
#define FLIP7_STANDINGS_STATISTICS_ROW_STATISTICS_H

#include "referee/standings/rows.h"
#include "referee/standings/statistics/game_statistics.h"

/* Borrows from the statistics. */
typedef struct {
    Style style;
    KeptGame *win, *loss;
    const FaultCase *faults[FAULT_RETIRED]; /* NULL for a kind that it never had. */
} RowSummary;

typedef struct {
    const GameStatistics *statistics;
    int *row_of;      /* By bot of the statistics. */
    RowSummary *rows; /* For all rows, hidden ones too. */
    int shown;        /* How many of them are shown. */
} RowStatistics;

/* Both come from one result set. The standings may be NULL if it has no games. */
void row_statistics_make(RowStatistics *rows, const GameStatistics *statistics, const Standings *standings);
void row_statistics_free(RowStatistics *rows);

/* Two rows that met. The counts are from the side of `upper`, which stands higher. */
typedef struct {
    int upper, lower;
    int64_t games, won, lost;
} Pair;

/* Every two rows on show that have met, by `upper` and then by `lower`. The caller frees the list. */
Pair *row_statistics_pairs(const RowStatistics *rows, int *count);

/* Whether the gap between its wins and losses is more than luck explains, by a sign test at 95%. */
bool pair_is_clear(const Pair *pair);

/* The first `most` of the games that were kept for that row's review. */
KeptGames row_statistics_review_games(const RowStatistics *rows, int row, int most);

#endif
