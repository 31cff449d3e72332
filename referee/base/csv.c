#include "referee/base/csv.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"

enum { MOST_LINES_ABOVE = 20 };
static const char DELIMITERS[] = ",;\t|";

typedef struct {
    const char *next;
    int line;
    char delimiter;
    bool is_unclosed; /* The text ended inside quotation marks. */
} Cursor;

static void read_quoted(Cursor *cursor, Text *cell) {
    for (cursor->next++; *cursor->next; cursor->next++) {
        if (*cursor->next == '"' && *++cursor->next != '"')
            return;
        cursor->line += *cursor->next == '\n';
        text_add_char(cell, *cursor->next);
    }
    cursor->is_unclosed = true;
}

static CsvRow read_row(Cursor *cursor) {
    CsvRow row = {.line = cursor->line};
    for (char end = cursor->delimiter; end == cursor->delimiter; cursor->next += end != '\0') {
        Text cell = {0};
        const char *start = cursor->next;
        size_t spaces = strspn(cursor->next, " ");
        if (cursor->next[spaces] == '"') {
            cursor->next += spaces;
            read_quoted(cursor, &cell);
        }
        size_t plain = strcspn(cursor->next, (char[]){cursor->delimiter, '\n', '\0'});
        text_add_bytes(&cell, cursor->next, plain);
        cursor->next += plain;
        words_adopt(&row.cells, text_take(&cell));
        words_adopt(&row.written, format_string("%.*s", (int)(cursor->next - start), start));
        end = *cursor->next;
    }
    cursor->line++;
    return row;
}

static void row_free(CsvRow *row) {
    words_free(&row->cells);
    words_free(&row->written);
}

/* A cursor at the start of the heading, or at no text. */
static Cursor find_heading(const char *text, CsvHeadingScore *score, const void *context) {
    Cursor best = {text + strlen(text), 1, ',', false};
    int best_score = 0;
    for (int line = 1; *text && line <= MOST_LINES_ABOVE; line++) {
        for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
            Cursor start = {text, line, *delimiter, false};
            Cursor cursor = start;
            CsvRow row = read_row(&cursor);
            int row_score = cursor.is_unclosed ? 0 : score(&row.cells, context);
            if (row_score > best_score) {
                best = start;
                best_score = row_score;
            }
            row_free(&row);
        }
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    return best;
}

bool csv_parse(Csv *csv, const char *bytes, size_t length, CsvHeadingScore *score, const void *context,
               Problem *problem) {
    SCOPED_TEXT decoded = {0};
    encoding_to_utf8(&decoded, bytes, length);
    *csv = (Csv){.was_windows_1252 =
                     unicode_valid_length(text_string(&decoded), decoded.length) < decoded.length};
    SCOPED_TEXT western = {0};
    if (csv->was_windows_1252)
        encoding_convert(&western, decoded.at, decoded.length, "windows-1252");
    const char *text = text_string(csv->was_windows_1252 ? &western : &decoded);
    bool ok = strlen(text_string(&decoded)) == decoded.length ||
              BAD_INPUT(problem, "it is not text; save it from the spreadsheet as CSV");
    Cursor cursor = find_heading(text, score, context);
    csv->above = format_string("%.*s", (int)(cursor.next - text), text);
    csv->delimiter = cursor.delimiter;
    csv->is_blank = !text[strspn(text, " \n,;\t")];
    while (ok && *cursor.next) {
        CsvRow row = read_row(&cursor);
        APPEND(csv->rows, csv->count, row);
        ok = !cursor.is_unclosed ||
             BAD_INPUT(problem, "line %d: a quotation mark is never closed; add or remove one", row.line);
    }
    return ok;
}

bool csv_read(Csv *csv, const char *path, CsvHeadingScore *score, const void *context, Problem *problem) {
    *csv = (Csv){0};
    SCOPED_TEXT bytes = {0};
    return file_read(&bytes, path, MOST_CSV_BYTES, problem) &&
           (csv_parse(csv, text_string(&bytes), bytes.length, score, context, problem) ||
            PROBLEM_IN(problem, "%s: ", path));
}

const char *csv_cell(const CsvRow *row, int column) {
    return column >= 0 && column < row->cells.count ? row->cells.at[column] : "";
}

void csv_free(Csv *csv) {
    for (int row = 0; row < csv->count; row++)
        row_free(&csv->rows[row]);
    free(csv->rows);
    free(csv->above);
    *csv = (Csv){0};
}
