/* One thing that an entrant handed in, as kept/KEY/NUMBER/ holds it.
 *
 * The folder appears whole, by one rename, with the copy and submission.json in it. verdict.json follows once
 * the copy has been built and checked; until then the examination can be begun again from nothing. */
#ifndef FLIP7_LEAGUE_STORE_KEPT_ENTRY_H
#define FLIP7_LEAGUE_STORE_KEPT_ENTRY_H

#include "referee/base/json.h"
#include "referee/league/store/class_list.h"

enum { KEPT_FORMAT = 2 };

#define KEPT_ENTRY "entry" /* The copy, as it was handed in. */
#define KEPT_BOT "bot"     /* A copy of that, in which it is built and runs. */
#define KEPT_LOG "log"
#define KEPT_RECORD "submission.json"

typedef enum {
    TIMED_BY_LEAGUE,  /* `seen` is when the league first saw it in submissions/. */
    TIMED_EXACTLY,    /* `seen` is when the server, or the platform, received it. */
    IMPORTED_ON_TIME, /* The organiser vouches for it. */
    MARKED_LATE,      /* By the platform. */
    FOUND_LATE,       /* Under a deadline that the league has no record of. */
} Timing;

typedef struct {
    double seen; /* In seconds since 1970. */
    Timing timing;
    double deadline; /* The entrant's at the time, or 0. */
} Arrival;

/* A mark holds until the entrant gets an extension, or the deadline is lifted or moved past `seen`. */
bool arrival_is_late(Arrival arrival, Deadline deadline);

/* What can decide whether an entry passes, besides its files. It has texts by name: the clocks and limits,
 * where each interpreter is, and what steers it. */
typedef cJSON Terms;

typedef enum { VERDICT_TO_COME, VERDICT_GOOD, VERDICT_BAD } EntryVerdict;

/* Owns all that it points to. */
typedef struct {
    int number; /* From 1, for each entrant. */
    char *folder;
    char *file_name;
    char *digest;  /* NULL if it could not be copied, */
    char *refusal; /* and then this says why. */
    Arrival arrival;
    bool is_cleared; /* Its files were removed to make room. */

    EntryVerdict verdict;
    char *version, *likeness; /* As a Bot has them. */
    char *cause;
    double think_ms;
    char *faults;    /* If it was rated with too many, how many. */
    bool is_doubted; /* It passed, but the terms or the machine may have changed since. */
} Entry;

/* A failed verdict counts only under the terms that it was given on; without `terms`, every verdict counts.
 * Free the entry even on failure. */
bool entry_load(Entry *entry, const char *folder, const Terms *terms, Problem *problem);

/* Writes submission.json in `folder`, which may be a draft's. */
bool entry_save(const Entry *entry, const char *folder, Problem *problem);

/* Saves an examination's verdict, which it deletes, and takes it in. */
bool entry_judge(Entry *entry, cJSON *verdict, const Terms *terms, Problem *problem);

/* Adds to a good verdict that the entry faults too often, or with NULL that it does not. */
bool entry_note_faults(Entry *entry, const char *faults, Problem *problem);

/* So that it is built and checked again. */
void entry_reopen(Entry *entry);

/* The caller frees what these two return. */

/* What `check` said of it, or NULL. */
char *entry_check_lines(const Entry *entry);

/* How the terms differ from those that it was checked under, or NULL. */
char *entry_terms_change(const Entry *entry, const Terms *terms);

/* What tells its files from any others: its digest, or its refusal. */
static inline const char *entry_contents(const Entry *entry) {
    return entry->digest ? entry->digest : entry->refusal;
}

void entry_free(Entry *entry);

/* An object of kept/, which the caller deletes; or NULL, as for one from a later release. */
cJSON *kept_load(const char *path, Problem *problem);

/* A number from 0, or 0. */
double kept_number(const cJSON *object, const char *key);

#endif
