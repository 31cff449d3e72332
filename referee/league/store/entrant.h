/* One entrant, former entrant or house bot: their record in kept/, and what their entries come to. */
#ifndef FLIP7_LEAGUE_STORE_ENTRANT_H
#define FLIP7_LEAGUE_STORE_ENTRANT_H

#include "referee/league/matchmaker.h"
#include "referee/league/store/kept_entry.h"
#include "referee/league/task.h"
#include "referee/results/outcome.h"
#include "referee/roster/bot.h"

#define ENTRANT_RECORD "entrant.json"

/* Past this many good entries in a day, an entrant's next one waits before it is examined. */
enum { ENTRIES_A_DAY = 60, MINUTES_BETWEEN_MORE = 30 };

/* The version that stands for an entrant in the standings. */
typedef struct {
    Candidate candidate; /* First, so that a candidate leads to its bot. */
    const Bot *bot;
    Bot own;                     /* What `bot` points to, unless it is a house bot. */
    int entry;                   /* Its number; 0 for a house bot. */
    int64_t faults[FAULT_KINDS]; /* As of the last fit. */
    bool is_playing;             /* The matchmaker has it. */
    bool was_excused;            /* A fault has sent it back to its check, and it was not held. */
} LeagueBot;

typedef struct Entrant Entrant;

/* A place in submissions/ that holds an entry now. */
typedef struct {
    Entrant *owner;
    HandIn files;
    char *place; /* Such as ada.py, or submissions.zip/Canvas:4101. */
    char *stamp;
    double seen;      /* When it was first seen with this stamp, in seconds since 1970. */
    int64_t modified; /* It only orders the sources that appear together. */
    bool is_upload;
    bool is_whole; /* It appeared by a rename, so it need not stand still first. */
} EntrySource;

/* What a place held when the league last took it in. */
typedef struct {
    char *place, *stamp;
    char *contents;  /* As an entry's. */
    char *as_it_lay; /* From hand_in_digest, which a copy of the league keeps though its stamps change; or
                        NULL. */
} Taken;

/* Owns all that it points to, but for `listing`, `joined` and `bot`. */
struct Entrant {
    /* The record. */
    char *key; /* Their name in the results, which never changes. */
    char *name;
    char *id;        /* In the class list; or NULL. */
    Words lms_ids;   /* Such as Canvas:4101. */
    char *alias;     /* Or NULL. It outlasts the listing, since old games are still shown. */
    int64_t number;  /* What the public calls them if their name must not show. */
    bool was_listed; /* The class list has had them. */
    Words links;     /* A digest of each of their tokens. */
    Taken *taken;
    int taken_count;
    Entry *entries; /* Oldest first. */
    int entry_count;
    int format; /* Of the record on disk; 0 if there is none. */

    /* From the class list and the settings. */
    char *folded_key;
    bool is_house;
    const Listing *listing;
    Entrant *joined; /* The list says that they are this entrant, who takes their sources and links. */
    Deadline deadline;
    char *sheet_name, *public_name; /* Each is theirs alone. */

    /* From submissions/. */
    EntrySource *sources; /* Oldest first. */
    int source_count;
    int64_t changed_at; /* By the monotonic clock. */
    bool is_settled;    /* The sources have stood still since. */
    bool has_entry;     /* As of the last time that they did. */

    /* From the running league. */
    Task task;
    int examined;       /* The number of the entry that the task examines; 0 if it copies a source. */
    int vouched;        /* The number of the last entry that passed in this process, */
    int64_t vouched_at; /* and when, if that was its second check; else 0. */
    char *trouble;      /* What is wrong with the machine, while that holds their entry up. */
    int64_t retry_at, retry_pause;
    LeagueBot *bot; /* NULL if nothing of theirs plays. */
    bool is_in_publication, has_page;
};

/* Reads a folder of kept/ into a zeroed entrant, whose key stays NULL if there is no record in it. */
bool entrant_load(Entrant *entrant, const char *folder, const Terms *terms, Problem *problem);

/* Writes their record, if it has changed. */
bool entrant_save(Entrant *entrant, const char *kept, Problem *problem);

void entrant_free(Entrant *entrant);
void entry_source_free(EntrySource *source);

/* Their id in the class list, or else on a platform; or NULL. */
const char *entrant_id(const Entrant *entrant);

/* One of `lms_ids` as a claim, which borrows from the entrant. */
Claim entrant_claim(const Entrant *entrant, int index);
void entrant_add_id(Entrant *entrant, Lms lms, const char *id);
bool entrant_has_id(const Entrant *entrant, Lms lms, const char *id);

static inline const char *entrant_name(const Entrant *entrant) {
    return entrant->listing ? entrant->listing->name : entrant->name;
}

/* Whom the class list says that they are. */
static inline Entrant *entrant_as_joined(Entrant *entrant) {
    return entrant->joined ? entrant->joined : entrant;
}

/* Whether they have a row in the grade sheet. */
static inline bool entrant_takes_part(const Entrant *entrant) {
    return entrant->is_house || entrant->listing || entrant->has_entry;
}

static inline Entry *entrant_latest(const Entrant *entrant) {
    return entrant->entry_count ? &entrant->entries[entrant->entry_count - 1] : NULL;
}

Entry *entrant_entry(const Entrant *entrant, int number);
const EntrySource *entrant_source(const Entrant *entrant, const char *place);
Taken *entrant_taken(const Entrant *entrant, const char *place);

/* Whether it is as it was when the league last took it in. */
bool source_is_taken(const Entrant *entrant, const EntrySource *source);

/* Records a copy of what a place holds. */
void entrant_note_taken(Entrant *entrant, Taken noted);

/* The source to copy next, or NULL: one that has changed, or else, if the latest entry has been taken away,
 * the newest that is left. */
const EntrySource *entrant_next_source(const Entrant *entrant);

/* The newest good entry that was in time. One that faults too often gives way to an earlier one. */
Entry *entrant_playing(const Entrant *entrant);

/* The newest entry that could play instead of that, if it passed; or NULL. */
Entry *entrant_next_to_examine(const Entrant *entrant);

/* Whether something of theirs has still to be copied or examined. */
bool entrant_is_being_checked(const Entrant *entrant);

/* The time, in seconds since 1970, before which their next examination should not begin. */
double entrant_held_until(const Entrant *entrant);

/* The newest entry that is late or has a verdict; or NULL. */
const Entry *entrant_latest_decided(const Entrant *entrant);

#endif
