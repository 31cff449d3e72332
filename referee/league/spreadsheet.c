#include "referee/league/spreadsheet.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/league/store/names.h"

#include <errno.h>
#include <unistd.h>
#include <utf8proc.h>

enum { MOST_SHEET_BYTES = 4 << 20, MOST_ROWS_ABOVE = 20 };
static const char DELIMITERS[] = ",;\t|";

typedef struct {
    const char *next;
    int line;
    char delimiter;
    bool is_unclosed; /* The text ended inside quotes. */
} Cursor;

/* Excel's plain "CSV" is in this encoding wherever Windows speaks a western language. */
static void from_windows_1252(Text *text) {
    static const int32_t from_0x80[32] = {0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                          0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0x8d,   0x17d,  0x8f,
                                          0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                          0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    Text out = {0};
    for (size_t index = 0; index < text->length; index++) {
        unsigned char byte = (unsigned char)text->at[index];
        utf8proc_uint8_t encoded[4];
        int32_t character = byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
        text_add_bytes(&out, (char *)encoded, (size_t)utf8proc_encode_char(character, encoded));
    }
    text_free(text);
    *text = out;
}

static void read_quoted(Cursor *cursor, Text *cell) {
    for (cursor->next++; *cursor->next; cursor->next++) {
        if (*cursor->next == '"' && *++cursor->next != '"')
            return;
        cursor->line += *cursor->next == '\n';
        text_add_char(cell, *cursor->next);
    }
    cursor->is_unclosed = true;
}

static void read_row(Cursor *cursor, Words *cells) {
    Text cell = {0};
    for (char end = cursor->delimiter; end == cursor->delimiter; cursor->next += end != '\0') {
        text_clear(&cell);
        cursor->next += strspn(cursor->next, " ");
        if (*cursor->next == '"')
            read_quoted(cursor, &cell);
        size_t plain = strcspn(cursor->next, (char[]){cursor->delimiter, '\n', '\0'});
        text_add_bytes(&cell, cursor->next, plain);
        cursor->next += plain;
        words_adopt(cells, name_tidy(text_string(&cell)));
        end = *cursor->next;
    }
    cursor->line++;
    text_free(&cell);
}

/* Leaves the cursor after the heading, whose cells come back in lower case. */
static bool find_heading(Cursor *cursor, const char *text, const char *title, Words *heading) {
    for (int line = 1; *text && line <= MOST_ROWS_ABOVE; line++) {
        for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
            Words cells = {0};
            *cursor = (Cursor){text, line, *delimiter, false};
            read_row(cursor, &cells);
            for (int index = 0; index < cells.count; index++)
                words_adopt(heading, name_key(cells.at[index]));
            words_free(&cells);
            if (words_find(heading, title) >= 0 && !cursor->is_unclosed)
                return true;
            words_free(heading);
        }
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    return false;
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

static bool add_row(Spreadsheet *sheet, Cursor *cursor, int width, const int columns[2], Problem *problem) {
    Words cells = {0};
    SheetRow row = {.line = cursor->line};
    read_row(cursor, &cells);
    bool ok = !cursor->is_unclosed ||
              BAD_INPUT(problem, "line %d: a quotation mark is never closed; add or remove one", row.line);
    for (int index = width; ok && index < cells.count; index++)
        if (cells.at[index][0])
            ok = BAD_INPUT(problem,
                           "line %d has more cells than the heading; add a heading for \"%.80s\", or put "
                           "quotation marks around a name that holds a '%c'",
                           row.line, cells.at[index], cursor->delimiter);
    const char *picked[2];
    for (int which = 0; which < 2; which++)
        picked[which] = columns[which] >= 0 && columns[which] < cells.count ? cells.at[columns[which]] : "";
    bool is_fence = same_string(cells.at[0], "```"); /* Left by pasting from a chat or a README. */
    if (ok && !is_fence && (picked[0][0] || picked[1][0])) {
        row.cells[0] = copy_string(picked[0]);
        row.cells[1] = copy_string(picked[1]);
        APPEND(sheet->rows, sheet->count, row);
    }
    words_free(&cells);
    return ok;
}

static bool parse_text(Spreadsheet *sheet, const char *text, const char *const titles[2], Problem *problem) {
    if (!text[strspn(text, " \n,;\t")])
        return true;
    Cursor cursor;
    Words heading = {0};
    int columns[2];
    bool ok = (find_heading(&cursor, text, titles[0], &heading) ||
               BAD_INPUT(problem, "no column is headed %s; make the first line: %s,%s", titles[0], titles[0],
                         titles[1])) &&
              find_columns(&heading, titles, columns, problem);
    while (ok && *cursor.next)
        ok = add_row(sheet, &cursor, heading.count, columns, problem);
    words_free(&heading);
    return ok;
}

bool spreadsheet_parse(Spreadsheet *sheet, const char *bytes, size_t length, const char *const titles[2],
                       Problem *problem) {
    *sheet = (Spreadsheet){0};
    Text text = {0};
    encoding_to_utf8(&text, bytes, length);
    sheet->was_windows_1252 = unicode_valid_length(text_string(&text), text.length) < text.length;
    if (sheet->was_windows_1252)
        from_windows_1252(&text);
    if (text.length > 0 && text.at[text.length - 1] == '\x1a') /* How DOS ended a file. */
        text_end_at(&text, text.at + text.length - 1);
    bool ok = (strlen(text_string(&text)) == text.length ||
               BAD_INPUT(problem, "it is not text; save it from the spreadsheet as CSV")) &&
              parse_text(sheet, text_string(&text), titles, problem);
    text_free(&text);
    return ok;
}

bool spreadsheet_read(Spreadsheet *sheet, const char *path, const char *const titles[2], Problem *problem) {
    *sheet = (Spreadsheet){0};
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    Text bytes = {0};
    bool ok = file_read(&bytes, path, MOST_SHEET_BYTES, problem) &&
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
