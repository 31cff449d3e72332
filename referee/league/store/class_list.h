/* A class list: entrants.csv, or any sheet of people as a learning platform exports it. */
#ifndef FLIP7_LEAGUE_STORE_CLASS_LIST_H
#define FLIP7_LEAGUE_STORE_CLASS_LIST_H

#include "referee/base/csv.h"
#include "referee/intake/hand_in.h"
#include "referee/roster/field.h"

/* Zero is none. */
typedef struct {
    double at;      /* In seconds since 1970. */
    bool is_lifted; /* It was given as "none", which overrules a platform's mark too. */
    bool is_own;    /* It is one entrant's extension. */
} Deadline;

/* ISO 8601, or "none". */
bool deadline_parse(const char *text, Deadline *deadline);

/* One person's row. A text that the row lacks is NULL. */
typedef struct {
    const CsvRow *row;
    char *name, *id, *alias, *email;
    Deadline deadline;
    Words name_keys;
    Words id_keys; /* One for each kind of id column; "" where there is none. */
    Words also;    /* The keys of other names and ids that the organiser says are this person's. */
} Listing;

/* Zero is empty. */
typedef struct {
    Csv csv;
    Listing *at; /* In the order of the rows, less repeats and rows that are no person's. */
    int count;
    bool has_alias_column;
    char *test_id;       /* That of Canvas's own test account, whose entries are nobody's; or NULL. */
    bool is_from_canvas; /* Its ids are then those of a download from there. */
} ClassList;

/* Free the list even on failure. A file that does not exist lists nobody. */
bool class_list_read(ClassList *list, const char *path, Problem *problem);
bool class_list_parse(ClassList *list, const char *bytes, size_t length, Problem *problem);

/* Whether a column with that heading says who somebody is. */
bool class_list_knows_heading(const char *heading);

/* Refuses an alias that is somebody's name or alias, and a name or alias that is a house bot's. */
bool class_list_check_names(const ClassList *list, const Field *house, Problem *problem);
void class_list_free(ClassList *list);

/* Who something says that it belongs to. Either text may be NULL. */
typedef struct {
    Lms lms;
    const char *name, *id;
} Claim;

enum { NOT_LISTED = -1, LISTED_TWICE = -2 };

/* These three give a listing's index, or one of the above. */

/* The row whose `also` column has the claim's id or name. */
int class_list_find_also(const ClassList *list, Claim claim);

/* Ids of different systems can be equal by chance, so one is not believed if the name is another row's. */
int class_list_find_id(const ClassList *list, Claim claim);
int class_list_find_name(const ClassList *list, Claim claim);

#endif
