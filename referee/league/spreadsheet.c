#include "referee/league/spreadsheet.h"

#include "referee/base/csv.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/league/store/names.h"

#include <errno.h>
#include <unistd.h>

static void add_keys(Words *keys, const Words *cells) {
    for (int index = 0; index < cells->count; index++)
        words_adopt(keys, name_key(cells->at[index]));
}

static int has_title(const Words *cells, const void *title) {
    Words keys = {0};
    add_keys(&keys, cells);
    bool has = words_find(&keys, title) >= 0;
    words_free(&keys);
    return has;
}

static bool find_columns(const Words *heading, const char *const titles[2], int columns[2],
                         Problem *problem) {
    for (int which = 0; which < 2; which++) {
        columns[which] = words_find(heading, titles[which]);
        for (int other = 0; other < heading->count; other++)
            if (other != columns[which] && same_string(heading->at[other], titles[which]))
                return BAD_INPUT(problem, "two columns are headed %s; rename one", titles[which]);
    }
    for (int index = 0; columns[1] < 0 && index < heading->count; index++) {
        const char *title = heading->at[index];
        if (strstr(title, titles[1]) || words_nearest(&(Words){(char *[]){(char *)titles[1]}, 1}, title))
            return BAD_INPUT(problem, "a column is headed \"%s\"; head it %s if that is what it holds", title,
                             titles[1]);
    }
    return true;
}

static bool add_row(Spreadsheet *sheet, const Csv *csv, const CsvRow *row, const int columns[2],
                    Problem *problem) {
    for (int index = csv->rows[0].cells.count; index < row->cells.count; index++)
        if (row->cells.at[index][strspn(row->cells.at[index], " \t")])
            return BAD_INPUT(problem,
                             "line %d has more cells than the heading; add a heading for \"%.80s\", or put "
                             "quotation marks around a name that holds a '%c'",
                             row->line, row->cells.at[index], csv->delimiter);
    SheetRow picked = {row->line,
                       {name_tidy(csv_cell(row, columns[0])), name_tidy(csv_cell(row, columns[1]))}};
    bool is_fence = same_string(row->cells.at[0], "```"); /* Left by pasting from a chat or a README. */
    if (!is_fence && (picked.cells[0][0] || picked.cells[1][0])) {
        APPEND(sheet->rows, sheet->count, picked);
    } else {
        free(picked.cells[0]);
        free(picked.cells[1]);
    }
    return true;
}

bool spreadsheet_parse(Spreadsheet *sheet, const char *bytes, size_t length, const char *const titles[2],
                       Problem *problem) {
    Csv csv;
    Words heading = {0};
    int columns[2] = {-1, -1};
    bool ok = csv_parse(&csv, bytes, length, has_title, titles[0], problem) &&
              (csv.count > 0 || csv.is_blank ||
               BAD_INPUT(problem, "no column is headed %s; make the first line: %s,%s", titles[0], titles[0],
                         titles[1]));
    *sheet = (Spreadsheet){.was_windows_1252 = csv.was_windows_1252};
    if (ok && csv.count > 0) {
        add_keys(&heading, &csv.rows[0].cells);
        ok = find_columns(&heading, titles, columns, problem);
    }
    for (int row = 1; ok && row < csv.count; row++)
        ok = add_row(sheet, &csv, &csv.rows[row], columns, problem);
    words_free(&heading);
    csv_free(&csv);
    return ok;
}

bool spreadsheet_read(Spreadsheet *sheet, const char *path, const char *const titles[2], Problem *problem) {
    *sheet = (Spreadsheet){0};
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    Text bytes = {0};
    bool ok = file_read(&bytes, path, MOST_CSV_BYTES, problem) &&
              (spreadsheet_parse(sheet, text_string(&bytes), bytes.length, titles, problem) ||
               PROBLEM_IN(problem, "%s: ", path));
    text_free(&bytes);
    return ok;
}

void spreadsheet_free(Spreadsheet *sheet) {
    for (int row = 0; row < sheet->count; row++) {
        free(sheet->rows[row].cells[0]);
        free(sheet->rows[row].cells[1]);
    }
    free(sheet->rows);
    *sheet = (Spreadsheet){0};
}
