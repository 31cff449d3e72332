#include "referee/league/store/class_list.h"

#include "referee/base/dates.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/league/store/names.h"

#include <errno.h>
#include <unistd.h>

/* A person's id is the first of the id columns that their row fills. */
typedef enum {
    COLUMN_ID,
    COLUMN_IDENTIFIER,
    COLUMN_USERNAME,
    COLUMN_NUMBER,
    COLUMN_LOGIN,
    COLUMN_GITHUB,
    COLUMN_EMAIL,
    ID_COLUMNS,
    COLUMN_NAME = ID_COLUMNS,
    COLUMN_FULL_NAME,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    COLUMN_ALIAS,
    COLUMN_DEADLINE,
    COLUMN_ALSO,
    COLUMNS
} Column;

/* The platforms head their sheets so:
 *
 *     Canvas's gradebook     Student (or LastName, FirstName), ID, SIS User ID, SIS Login ID
 *     Moodle's worksheet     Identifier, Full name, Email address
 *     Moodle's gradebook     First name, Last name (or Surname), ID number, Email address
 *     Blackboard             Last Name, First Name, Username, Student ID
 *     GitHub Classroom       identifier (or roster_identifier), github_username, name */
static const char *const TITLES[COLUMNS][5] = {
    [COLUMN_ID] = {"id"},
    [COLUMN_IDENTIFIER] = {"identifier", "rosteridentifier"},
    [COLUMN_USERNAME] = {"username"},
    [COLUMN_NUMBER] = {"studentid", "idnumber", "sisuserid", "studentnumber"},
    [COLUMN_LOGIN] = {"sisloginid"},
    [COLUMN_GITHUB] = {"githubusername"},
    [COLUMN_EMAIL] = {"email", "emailaddress"},
    [COLUMN_NAME] = {"name"},
    [COLUMN_FULL_NAME] = {"fullname", "student", "studentname"},
    [COLUMN_FIRST_NAME] = {"firstname", "givenname"},
    [COLUMN_LAST_NAME] = {"lastname", "surname", "familyname"},
    [COLUMN_ALIAS] = {"alias"},
    [COLUMN_DEADLINE] = {"deadline"},
    [COLUMN_ALSO] = {"also"},
};

typedef struct {
    int of[COLUMNS]; /* -1 for one that is not there. */
    int known;
    const char *repeated; /* A title that is there twice, or NULL. */
} Columns;

bool deadline_parse(const char *text, Deadline *deadline) {
    *deadline = (Deadline){.is_lifted = same_name(text, "none")};
    return deadline->is_lifted || date_parse(text, &deadline->at);
}

static char *title_key(const char *cell) {
    SCOPED_WORDS keys = name_keys(cell);
    return copy_string(strchr(cell, ',') ? "" : keys.at[NAME_LETTERS]);
}

static Columns find_columns(const Words *cells) {
    Columns found = {0};
    SCOPED_WORDS keys = {0};
    for (int index = 0; index < cells->count; index++)
        words_adopt(&keys, title_key(cells->at[index]));
    for (int column = 0; column < COLUMNS; column++) {
        found.of[column] = -1;
        for (const char *const *title = TITLES[column]; found.of[column] < 0 && *title; title++)
            found.of[column] = words_find(&keys, *title);
        found.known += found.of[column] >= 0;
        for (int other = found.of[column] + 1; other > 0 && other < keys.count; other++)
            if (same_string(keys.at[other], keys.at[found.of[column]]))
                found.repeated = cells->at[other];
    }
    return found;
}

bool class_list_knows_heading(const char *heading) {
    return find_columns(&(Words){(char *[]){(char *)heading, NULL}, 1}).known > 0;
}

static bool names_people(const Columns *columns) {
    const int *of = columns->of;
    return of[COLUMN_NAME] >= 0 || of[COLUMN_FULL_NAME] >= 0 || of[COLUMN_IDENTIFIER] >= 0 ||
           (of[COLUMN_FIRST_NAME] >= 0 && of[COLUMN_LAST_NAME] >= 0);
}

static int score_heading(const Words *cells, const void *context) {
    (void)context;
    Columns columns = find_columns(cells);
    return names_people(&columns) ? columns.known : 0;
}

/* A slip in one of these titles would publish a name or refuse an entry, in silence. */
static bool check_heading(const Words *cells, const Columns *columns, Problem *problem) {
    bool ok =
        !columns->repeated || BAD_INPUT(problem, "two columns are headed %s; rename one", columns->repeated);
    for (int column = COLUMN_ALIAS; column <= COLUMN_DEADLINE; column++)
        for (int index = 0; ok && columns->of[column] < 0 && index < cells->count; index++) {
            char *title = (char *)TITLES[column][0];
            SCOPED char *key = name_key(cells->at[index]);
            if ((column == COLUMN_ALIAS && strstr(key, title)) || words_nearest(&(Words){&title, 1}, key))
                ok = BAD_INPUT(problem, "a column is headed \"%s\"; head it %s if that is what it holds",
                               cells->at[index], title);
        }
    return ok;
}

static char *copy_unless_empty(const char *text) {
    return text[0] ? copy_string(text) : NULL;
}

static char *name_in(char *const *cells, const Columns *columns) {
    const char *identifier = cells[COLUMN_IDENTIFIER];
    /* GitHub Classroom's `name` is whatever a student has put in their profile. */
    if (columns->of[COLUMN_GITHUB] >= 0 && strchr(identifier, ' '))
        return copy_string(identifier);
    if (cells[COLUMN_NAME][0] || cells[COLUMN_FULL_NAME][0])
        return copy_string(cells[COLUMN_NAME][0] ? cells[COLUMN_NAME] : cells[COLUMN_FULL_NAME]);
    const char *first = cells[COLUMN_FIRST_NAME];
    const char *last = cells[COLUMN_LAST_NAME];
    if (first[0] || last[0])
        return format_string("%s%s%s", first, first[0] && last[0] ? " " : "", last);
    return copy_unless_empty(identifier[0] ? identifier : cells[COLUMN_GITHUB]);
}

/* Moodle writes the number of its downloads as "Participant 7002", and a data frame writes 4101 as 4101.0. */
static const char *id_in(char *const *cells, const Columns *columns, Column column) {
    char *cell = cells[column];
    char *point = cell + strspn(cell, "0123456789");
    if (point > cell && point[0] == '.' && point[1] && !point[1 + strspn(point + 1, "0")])
        *point = '\0';
    const char *number = cell + strcspn(cell, "0123456789");
    bool is_moodles = column == COLUMN_IDENTIFIER && columns->of[COLUMN_GITHUB] < 0 && number > cell &&
                      number[-1] == ' ' && number[0] && !number[strspn(number, "0123456789")];
    return is_moodles ? number : cell;
}

static void listing_free(Listing *listing) {
    char *owned[] = {listing->name, listing->id, listing->alias, listing->email};
    for (int index = 0; index < COUNT_OF(owned); index++)
        free(owned[index]);
    words_free(&listing->name_keys);
    words_free(&listing->id_keys);
    words_free(&listing->also);
}

static bool fill_listing(Listing *listing, char *const *cells, const Columns *columns, Problem *problem) {
    listing->name = name_in(cells, columns);
    listing->email = copy_unless_empty(cells[COLUMN_EMAIL]);
    if (!same_string(listing->name, cells[COLUMN_ALIAS]))
        listing->alias = copy_unless_empty(cells[COLUMN_ALIAS]);
    listing->name_keys = name_keys(listing->name ? listing->name : "");
    for (Column column = 0; column < ID_COLUMNS; column++) {
        const char *id = id_in(cells, columns, column);
        listing->id = listing->id ? listing->id : copy_unless_empty(id);
        words_adopt(&listing->id_keys, name_key(id));
    }
    char *rest = NULL;
    for (char *other = strtok_r(cells[COLUMN_ALSO], "/", &rest); other; other = strtok_r(NULL, "/", &rest))
        words_adopt(&listing->also, name_key(other));
    const char *texts[] = {listing->name, listing->alias, listing->id};
    for (int index = 0; index < COUNT_OF(texts); index++)
        if (texts[index] && unicode_has_control(texts[index]))
            return BAD_INPUT(problem, "%s holds a control character; type it again", texts[index]);
    if (!listing->name && (listing->alias || listing->id))
        return BAD_INPUT(problem, "the %s %s has no name beside it; add one", listing->alias ? "alias" : "id",
                         listing->alias ? listing->alias : listing->id);
    const char *deadline = cells[COLUMN_DEADLINE];
    if (deadline[0] && !deadline_parse(deadline, &listing->deadline))
        return BAD_INPUT(problem,
                         "the deadline %s must be in ISO 8601, as in 2031-05-30T17:00, or none. The T keeps "
                         "a spreadsheet from changing it",
                         deadline);
    listing->deadline.is_own = deadline[0] != '\0';
    return true;
}

/* Canvas adds a row of the assignments' points and one for its own test account. A fence is left by pasting.
 */
static bool is_a_person(ClassList *list, const Listing *listing) {
    const char *name = listing->name_keys.at[NAME_IN_ORDER];
    bool is_test = list->is_from_canvas && same_string(name, "test student");
    if (is_test && listing->id && !list->test_id)
        list->test_id = copy_string(listing->id);
    return listing->name && !same_string(name, "points possible") &&
           !starts_with(listing->row->cells.at[0], "```") && !is_test;
}

static bool same_cells(const CsvRow *left, const CsvRow *right) {
    bool same = true;
    for (int index = 0; same && (index < left->cells.count || index < right->cells.count); index++)
        same = same_name(csv_cell(left, index), csv_cell(right, index));
    return same;
}

/* Sets whether an earlier row is this person's already. */
static bool check_repeat(const ClassList *list, const Listing *added, bool *is_repeat, Problem *problem) {
    FOR_EACH (const Listing, earlier, list->at, list->count) {
        bool shares_name = same_string(earlier->name_keys.at[0], added->name_keys.at[0]);
        bool shares_id = added->id && same_string(earlier->id, added->id);
        if (!shares_id && (!shares_name || (added->id && earlier->id)))
            continue;
        *is_repeat = same_string(earlier->name, added->name) && same_string(earlier->alias, added->alias) &&
                     (shares_id || same_cells(earlier->row, added->row));
        return *is_repeat ||
               BAD_INPUT(problem,
                         "%s is on line %d too. If they are two people, give each an id of their own, in a "
                         "column headed id; if they are one, remove a line",
                         shares_id ? added->id : added->name, earlier->row->line);
    }
    return true;
}

/* Where two lists were pasted together, the heading comes again. */
static bool check_shape(const Csv *csv, const CsvRow *row, bool *is_heading, Problem *problem) {
    const CsvRow *heading = &csv->rows[0];
    Columns own = find_columns(&row->cells);
    *is_heading = own.of[COLUMN_NAME] >= 0 || (names_people(&own) && own.known > 1);
    if (*is_heading)
        return same_cells(row, heading) ||
               BAD_INPUT(problem, "it is a heading, and so is line %d; remove all that is above the real one",
                         heading->line);
    for (int index = heading->cells.count; index < row->cells.count; index++)
        if (row->cells.at[index][strspn(row->cells.at[index], " \t\x1a")])
            return BAD_INPUT(problem,
                             "it has more cells than the heading; add a heading for \"%.80s\", or put "
                             "quotation marks around a name that holds a '%c'",
                             row->cells.at[index], csv->delimiter);
    return true;
}

static bool add_row(ClassList *list, const CsvRow *row, const Columns *columns, Problem *problem) {
    bool is_heading = false;
    if (!check_shape(&list->csv, row, &is_heading, problem) || is_heading)
        return is_heading && same_cells(row, &list->csv.rows[0]);
    SCOPED_WORDS cells = {0};
    for (int column = 0; column < COLUMNS; column++)
        words_adopt(&cells, name_tidy(csv_cell(row, columns->of[column])));
    Listing listing = {.row = row};
    bool is_repeat = false;
    bool ok = fill_listing(&listing, cells.at, columns, problem);
    bool is_person = ok && is_a_person(list, &listing);
    ok = ok && (!is_person || check_repeat(list, &listing, &is_repeat, problem));
    if (ok && is_person && !is_repeat)
        APPEND(list->at, list->count, listing);
    else
        listing_free(&listing);
    return ok;
}

bool class_list_parse(ClassList *list, const char *bytes, size_t length, Problem *problem) {
    *list = (ClassList){0};
    const Csv *csv = &list->csv;
    if (!csv_parse(&list->csv, bytes, length, score_heading, NULL, problem))
        return false;
    if (csv->count == 0)
        return csv->is_blank ||
               BAD_INPUT(problem, "no column is headed name; make the first line: name,alias");
    Columns columns = find_columns(&csv->rows[0].cells);
    list->is_from_canvas = columns.of[COLUMN_ID] >= 0 && columns.of[COLUMN_LOGIN] >= 0;
    list->has_alias_column = columns.of[COLUMN_ALIAS] >= 0;
    bool ok = check_heading(&csv->rows[0].cells, &columns, problem);
    for (int row = 1; ok && row < csv->count; row++)
        ok = add_row(list, &csv->rows[row], &columns, problem) ||
             PROBLEM_IN(problem, "line %d: ", csv->rows[row].line);
    return ok;
}

bool class_list_read(ClassList *list, const char *path, Problem *problem) {
    *list = (ClassList){0};
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    SCOPED_TEXT bytes = {0};
    return file_read(&bytes, path, MOST_CSV_BYTES, problem) &&
           (class_list_parse(list, text_string(&bytes), bytes.length, problem) ||
            PROBLEM_IN(problem, "%s: ", path));
}

bool class_list_check_names(const ClassList *list, const Field *house, Problem *problem) {
    SCOPED_WORDS aliases = {0};
    bool ok = true;
    for (int index = 0; ok && index < list->count; index++) {
        const Listing *listing = &list->at[index];
        const char *name = listing->id ? "" : listing->name; /* An id tells a person from a house bot. */
        const char *alias = listing->alias ? listing->alias : "";
        words_adopt(&aliases, name_key(alias));
        for (int bot = 0; ok && bot < house->count; bot++)
            if (same_name(house->at[bot].name, name) || same_name(house->at[bot].name, alias))
                ok = BAD_INPUT(problem, "%s is the name of a house bot, which is reserved; choose another",
                               house->at[bot].name);
        bool is_taken = alias[0] && words_find(&aliases, aliases.at[index]) < index;
        for (int other = 0; alias[0] && other < list->count; other++)
            is_taken |= other != index && same_string(list->at[other].name_keys.at[0], aliases.at[index]);
        ok = (ok && (!is_taken || BAD_INPUT(problem,
                                            "%s is a name or an alias on another line too; give each entrant "
                                            "their own",
                                            alias))) ||
             PROBLEM_IN(problem, "line %d: ", listing->row->line);
    }
    return ok;
}

void class_list_free(ClassList *list) {
    for (int index = 0; index < list->count; index++)
        listing_free(&list->at[index]);
    free(list->at);
    free(list->test_id);
    csv_free(&list->csv);
    *list = (ClassList){0};
}

static int with_match(int found, int index) {
    return found == NOT_LISTED ? index : LISTED_TWICE;
}

int class_list_find_also(const ClassList *list, Claim claim) {
    const char *texts[] = {claim.id, claim.name};
    int found = NOT_LISTED;
    for (int which = 0; found == NOT_LISTED && which < COUNT_OF(texts); which++) {
        SCOPED char *key = texts[which] ? name_key(texts[which]) : NULL;
        for (int index = 0; key && index < list->count; index++)
            if (words_find(&list->at[index].also, key) >= 0)
                found = with_match(found, index);
    }
    return found;
}

/* Canvas runs a name together with the family name first, wherever the list has it. */
static bool is_named(const Listing *listing, Lms lms, const Words *keys, int kind) {
    const char *own = listing->name_keys.at[kind];
    if (kind != NAME_LETTERS)
        return same_string(own, keys->at[kind]);
    size_t length = strlen(own);
    if (!lms || length != strlen(keys->at[kind]))
        return false;
    for (size_t turn = 0; turn < (lms == LMS_CANVAS ? length : 1); turn++)
        if (starts_with(keys->at[kind], own + turn) &&
            strncmp(keys->at[kind] + length - turn, own, turn) == 0)
            return true;
    return false;
}

int class_list_find_name(const ClassList *list, Claim claim) {
    SCOPED_WORDS keys = name_keys(claim.name ? claim.name : "");
    int found = NOT_LISTED;
    for (int kind = 0; claim.name && found == NOT_LISTED && kind < NAME_KEYS; kind++)
        for (int index = 0; index < list->count; index++)
            if (is_named(&list->at[index], claim.lms, &keys, kind))
                found = with_match(found, index);
    return found;
}

/* The length of the listed id if the key is that; else 0. GitHub Classroom and Blackboard put the
 * assignment's title before it. */
static size_t match_id(const char *listed, const char *key, Lms lms, Column column) {
    size_t length = strlen(listed);
    size_t before = strlen(key) - length;
    if (!length || strlen(key) < length || !same_string(key + before, listed))
        return 0;
    int joint = lms == LMS_BLACKBOARD ? '_' : column == COLUMN_GITHUB ? '-' : '\0';
    return before == 0 || key[before - 1] == joint ? length : 0;
}

static int find_in_column(const ClassList *list, const char *key, Lms lms, Column column) {
    int found = NOT_LISTED;
    size_t longest = 1;
    for (int index = 0; index < list->count; index++) {
        size_t length = match_id(list->at[index].id_keys.at[column], key, lms, column);
        if (length >= longest)
            found = with_match(length > longest ? NOT_LISTED : found, index);
        longest = length > longest ? length : longest;
    }
    return found;
}

int class_list_find_id(const ClassList *list, Claim claim) {
    if (!claim.id)
        return NOT_LISTED;
    /* The other columns never hold these two platforms' numbers. */
    Column last = claim.lms == LMS_CANVAS || claim.lms == LMS_MOODLE ? COLUMN_IDENTIFIER : ID_COLUMNS - 1;
    SCOPED char *key = name_key(claim.id);
    int found = NOT_LISTED;
    for (Column column = 0; found == NOT_LISTED && column <= last; column++)
        found = find_in_column(list, key, claim.lms, column);
    int named = found >= 0 ? class_list_find_name(list, claim) : NOT_LISTED;
    return named >= 0 && named != found ? NOT_LISTED : found;
}
