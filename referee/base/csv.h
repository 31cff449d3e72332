/* A sheet as a spreadsheet, a learning platform or a person saves it. */
#ifndef FLIP7_BASE_CSV_H
#define FLIP7_BASE_CSV_H

#include "referee/base/words.h"

enum { MOST_CSV_BYTES = 4 << 20 };

typedef struct {
    int line;
    Words cells;   /* At least one. They are as saved, less their quotation marks. */
    Words written; /* The same with them. */
} CsvRow;

typedef struct {
    CsvRow *rows; /* From the heading on, empty ones included. */
    int count;    /* 0 if there is no heading. */
    char *above;  /* The text before the heading. */
    char delimiter;
    bool is_blank;
    bool was_windows_1252; /* It was not Unicode, and is read as Excel saves "CSV" in western languages. */
} Csv;

/* How well a row would do as the heading; 0 if not at all. */
typedef int CsvHeadingScore(const Words *cells, const void *context);

/* The heading is the best of the first twenty lines under any of the usual delimiters, and the first among
 * equals. That settles the delimiter too. Free the sheet even on failure. */
bool csv_parse(Csv *csv, const char *bytes, size_t length, CsvHeadingScore *score, const void *context,
               Problem *problem);
bool csv_read(Csv *csv, const char *path, CsvHeadingScore *score, const void *context, Problem *problem);

/* "" for a column that the row lacks, and for column -1. */
const char *csv_cell(const CsvRow *row, int column);

void csv_free(Csv *csv);

#endif
