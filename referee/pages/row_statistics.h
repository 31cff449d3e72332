/* The game statistics, gathered by row of the standings. */
#ifndef FLIP7_PAGES_ROW_STATISTICS_H
#define FLIP7_PAGES_ROW_STATISTICS_H

#include "referee/pages/publication.h"

/* Borrows its games. */
typedef struct {
    Style style;
    KeptGame *win, *loss;
} RowSummary;

typedef struct {
    const Publication *publication;
    int *row_of; /* By bot of the statistics. NO_ROW for one that joined after the standings were made. */
    RowSummary *rows; /* For all rows, hidden ones too. */
    int shown;        /* How many of them the page shows. */
} RowStatistics;

void row_statistics_make(RowStatistics *rows, const Publication *publication);
void row_statistics_free(RowStatistics *rows);

/* Adds what names a version on a page: its entrant, and its number among theirs. */
void row_add_identity(cJSON *object, const Row *row);

#endif
