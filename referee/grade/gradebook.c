#include "referee/grade/gradebook.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/league/store/names.h"

#include <math.h>
#include <stdio.h>

/* The platforms head an assignment's column so:
 *
 *     Canvas         Flip 7 (5501)
 *     Blackboard     Flip 7 [Total Pts: 100 Score] |5501
 *     Moodle         Assignment: Flip 7 (Real) */
static bool is_heading_of(const char *heading, const char *name) {
    SCOPED char *key = name_key(heading);
    SCOPED char *wanted = name_key(name);
    const char *titles[] = {key, strstr(key, ": ") ? strstr(key, ": ") + 2 : key};
    bool is_it = false;
    for (int index = 0; index < COUNT_OF(titles); index++) {
        const char *rest = starts_with(titles[index], wanted) ? titles[index] + strlen(wanted) : "";
        is_it |= starts_with(rest, " [") ||
                 (starts_with(rest, " (") && !strchr(rest + 2, '(') && has_extension(rest, ")"));
    }
    return is_it;
}

static bool find_column(Gradebook *book, const char *name, Problem *problem) {
    const Words *headings = &book->sheet.csv.rows[0].cells;
    int found = 0;
    for (int is_loose = 0; !found && is_loose < 2; is_loose++)
        for (int column = 0; column < headings->count; column++)
            if (is_loose ? is_heading_of(headings->at[column], name)
                         : same_name(headings->at[column], name)) {
                book->column = column;
                found++;
            }
    SCOPED_TEXT list = {0};
    for (int column = 0; column < headings->count; column++)
        text_printf(&list, "\n  %s", headings->at[column]);
    return found == 1 || BAD_INPUT(problem,
                                   "%s column is headed %s; give --column one of these, or add the "
                                   "assignment and export again:%s",
                                   found ? "more than one" : "no", name, list.at);
}

static bool check_column(const Gradebook *book, Problem *problem) {
    const Csv *csv = &book->sheet.csv;
    bool is_fixed = class_list_knows_heading(csv_cell(&csv->rows[0], book->column));
    for (int row = 1; row < csv->count; row++)
        is_fixed |= same_string(csv_cell(&csv->rows[row], book->column), "(read only)");
    return !is_fixed ||
           BAD_INPUT(problem, "the column %s is not one for points; give --column the assignment's",
                     csv_cell(&csv->rows[0], book->column));
}

/* Gradescope calls a folder of its download submission_NUMBER, and its sheet of scores has the number. */
static bool has_submission(const ClassList *sheet, int row, const char *name) {
    int column = words_find(&sheet->csv.rows[0].cells, "Submission ID");
    return column >= 0 && starts_with(name, "submission_") &&
           same_string(csv_cell(sheet->at[row].row, column), name + strlen("submission_"));
}

/* Without a league, each bot stands for an entrant: its author in a download, or else one of its own name. */
static void match_bots(Gradebook *book, const Grading *grading, const Entrant **matches) {
    const Field *fields[] = {grading_field(grading), grading_skipped(grading)};
    Entrants entrants = {0};
    SCOPED const Entrant **made = NULL;
    SCOPED_WORDS names = {0};
    int count = 0;
    for (int list = 0; list < COUNT_OF(fields); list++)
        for (int index = list ? 0 : grading->house; index < fields[list]->count; index++) {
            const Bot *bot = &fields[list]->at[index];
            const char *author = json_text(grading_roll(grading, bot->name), "author");
            const char *id = json_text(grading_roll(grading, bot->name), "author_id");
            Entrant *entrant = entrants_add(&entrants, author ? author : bot->name, NULL);
            if (id && strchr(id, ':'))
                words_add(&entrant->lms_ids, id);
            entrant->has_entry = true;
            APPEND(made, count, entrant);
            words_add(&names, bot->name);
        }
    entrants_match(&entrants, &book->sheet, matches);
    for (int row = 0; row < book->sheet.count; row++) {
        int index = 0;
        while (index < count && made[index] != matches[row] &&
               !has_submission(&book->sheet, row, names.at[index]))
            index++;
        words_add(&book->keys, index < count ? names.at[index] : "");
    }
    entrants_free(&entrants);
}

static bool match(Gradebook *book, const Grading *grading, Problem *problem) {
    SCOPED const Entrant **matches = allocate((size_t)book->sheet.count, sizeof(Entrant *));
    if (grading->has_league)
        entrants_match(&grading->view.league.entrants, &book->sheet, matches);
    else
        match_bots(book, grading, matches);
    bool has_match = false;
    for (int row = 0; row < book->sheet.count; row++) {
        if (grading->has_league)
            words_add(&book->keys, matches[row] ? matches[row]->key : "");
        has_match |= book->keys.at[row][0] != '\0';
    }
    return has_match ||
           BAD_INPUT(
               problem,
               "none of its rows is of anybody who is graded; export this class's gradebook, with its ids");
}

bool gradebook_open(Gradebook *book, const Grading *grading, Problem *problem) {
    const char *path = grading->request.into;
    SCOPED_TEXT bytes = {0};
    if (!file_read(&bytes, path, MOST_CSV_BYTES, problem))
        return false;
    book->has_byte_order_mark = starts_with(text_string(&bytes), BYTE_ORDER_MARK);
    bool ok = class_list_parse(&book->sheet, text_string(&bytes), bytes.length, problem) &&
              (book->sheet.count > 0 ||
               BAD_INPUT(problem, "it lists nobody; if you sent the output to this file, export it again")) &&
              find_column(book, grading->request.column, problem) && check_column(book, problem) &&
              match(book, grading, problem);
    return ok || PROBLEM_IN(problem, "%s: ", path);
}

static const Grade *find_grade(const Grades *grades, const char *key) {
    FOR_EACH (const Grade, grade, grades->at, grades->count)
        if (!grade->is_house && same_string(grade->key, key))
            return grade;
    return NULL;
}

/* A bot without a row, under a name that may be a slip for this one; or NULL. */
static const Grade *find_stray(const Gradebook *book, const Grades *grades, const Listing *listing) {
    const Grade *stray = NULL;
    for (const Grade *grade = grades->at; !stray && grade < grades->at + grades->count; grade++) {
        if (grade->is_house || same_string(grade->status, "missing") ||
            words_find(&book->keys, grade->key) >= 0)
            continue;
        SCOPED_WORDS keys = name_keys(grade->entrant ? entrant_name(grade->entrant) : grade->name);
        if (words_nearest(&(Words){keys.at + NAME_LETTERS, 1}, listing->name_keys.at[NAME_LETTERS]))
            stray = grade;
    }
    return stray;
}

/* The grade to write in that listing's row, or NULL, after saying why not. */
static const Grade *grade_for(const Gradebook *book, const Grades *grades, int index) {
    const Listing *listing = &book->sheet.at[index];
    const Grade *grade = find_grade(grades, book->keys.at[index]);
    const Grade *stray =
        grade && same_string(grade->status, "missing") ? find_stray(book, grades, listing) : NULL;
    const char *cell = csv_cell(listing->row, book->column);
    SCOPED char *reason = !grade                 ? copy_string("could not be matched to one entrant")
                          : isnan(grade->points) ? format_string("could not be graded: %s", grade->cause)
                          : stray ? format_string("has no entry, unless that of %s is theirs", stray->name)
                          : same_name(cell, "EX") || same_name(cell, "N/A")
                              ? format_string("is marked %s", cell)
                              : NULL;
    if (!reason)
        return grade;
    notice("warning: line %d is left as it was, since %s%s%s%s %s", listing->row->line, listing->name,
           listing->id ? " (" : "", listing->id ? listing->id : "", listing->id ? ")" : "", reason);
    return NULL;
}

/* A platform writes and reads numbers as its user's language does. */
static bool has_decimal_commas(const Csv *csv) {
    FOR_EACH (const CsvRow, row, csv->rows, csv->count)
        for (int column = 0; column < row->cells.count; column++) {
            const char *cell = row->cells.at[column];
            size_t whole = strspn(cell, "0123456789");
            size_t decimals = cell[whole] == ',' ? strspn(cell + whole + 1, "0123456789") : 0;
            if (whole > 0 && decimals > 0 && decimals < 3 && !cell[whole + 1 + decimals])
                return true;
        }
    return false;
}

static void add_row(Text *out, const Gradebook *book, const CsvRow *row, const Grade *grade,
                    bool uses_comma) {
    char delimiter = book->sheet.csv.delimiter;
    for (int column = 0; column < row->cells.count || (grade && column <= book->column); column++) {
        const char *written = column < row->written.count ? row->written.at[column] : "";
        if (column > 0)
            text_add_char(out, delimiter);
        if (!grade || column != book->column) {
            text_add(out, written);
            continue;
        }
        SCOPED char *points = format_string("%.10g", grade->points);
        char *dot = uses_comma ? strchr(points, '.') : NULL;
        if (dot)
            *dot = ',';
        const char *quote = written[0] == '"' || (dot && delimiter == ',') ? "\"" : "";
        text_printf(out, "%s%s%s", quote, points, quote);
    }
    text_add_char(out, '\n');
}

void gradebook_print(const Gradebook *book, const Grades *grades) {
    const Csv *csv = &book->sheet.csv;
    bool uses_comma = has_decimal_commas(csv);
    SCOPED_TEXT out = {0};
    text_printf(&out, "%s%s", book->has_byte_order_mark ? BYTE_ORDER_MARK : "", csv->above);
    int listed = 0;
    int filled = 0;
    FOR_EACH (const CsvRow, row, csv->rows, csv->count) {
        bool is_listed = listed < book->sheet.count && book->sheet.at[listed].row == row;
        const Grade *grade = is_listed ? grade_for(book, grades, listed++) : NULL;
        filled += grade != NULL;
        add_row(&out, book, row, grade, uses_comma);
    }
    FOR_EACH (const Grade, grade, grades->at, grades->count)
        if (!grade->is_house && words_find(&book->keys, grade->key) < 0)
            notice("warning: no row could be matched to %s, who has %g points", grade->name, grade->points);
    notice("filled in %d of %d rows of %s", filled, book->sheet.count, csv_cell(&csv->rows[0], book->column));
    fputs(out.at, stdout);
}

void gradebook_close(Gradebook *book) {
    class_list_free(&book->sheet);
    words_free(&book->keys);
}
