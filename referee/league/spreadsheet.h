/* Two columns of a table, as a spreadsheet or a person saves it.
 *
 * The heading is the first row with a cell that is the first column's title, under any of the usual
 * delimiters; that settles the delimiter too. Rows above it, empty rows and other columns are passed over. */
#ifndef FLIP7_LEAGUE_SPREADSHEET_H
#define FLIP7_LEAGUE_SPREADSHEET_H

#include "referee/base/words.h"

typedef struct {
    int line;
    char *cells[2]; /* Trimmed; "" for one that is empty or missing. */
} SheetRow;

typedef struct {
    SheetRow *rows;
    int count;
    bool was_windows_1252; /* It was not UTF-8, so its encoding is a guess. */
} Spreadsheet;

/* `titles` are in lower case, and the second column is optional. Free it even on failure. */
bool spreadsheet_parse(Spreadsheet *sheet, const char *bytes, size_t length, const char *const titles[2],
                       Problem *problem);

/* The same from a file. One that does not exist has no rows. */
bool spreadsheet_read(Spreadsheet *sheet, const char *path, const char *const titles[2], Problem *problem);

void spreadsheet_free(Spreadsheet *sheet);

#endif
