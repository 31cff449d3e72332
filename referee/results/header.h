/* The first line of a results file, as later `amend`, `join` and `note` lines leave it. */
#ifndef FLIP7_RESULTS_HEADER_H
#define FLIP7_RESULTS_HEADER_H

#include "referee/results/run_kind.h"
#include "referee/results/shard.h"
#include "referee/roster/field.h"
#include "referee/settings/settings.h"

enum { DEALING_VERSION = 1 };

/* Counting those that join as a run goes. */
enum { MAX_BOTS_IN_FILE = 60000 };

typedef struct {
    const char *name;
    size_t length;
    int bot;
} NameEntry;

/* Owns all that it points to. */
typedef struct {
    const RunKind *kind;
    int64_t dealing;
    char *run;
    char *started;      /* Or, after a bot has changed, when that was. */
    int64_t started_us; /* Within that second, to order runs that start in the same one. */
    int amendments;
    Settings settings; /* `games` and `seats` are set; `seed` may have been taken out. */
    Field field;       /* Each bot has its name and version, and is not prepared. */
    Field skipped;     /* Bots that --skip-broken left out: a name, and `broken`. */
    int first_joined;  /* The bots from this one on came by `join` lines. */
    Words join_times;  /* Of those. */
    cJSON *options;    /* The header's settings as written, for a command to find its own among. */
    cJSON *notes;      /* A list of the `note` lines. */
    NameEntry *names;  /* Sorted. */
} Header;

/* Appends a new run's header line. `extra_settings` (taken over, and may be NULL) joins the settings. */
void header_write(Text *out, const RunKind *kind, const Settings *settings, cJSON *extra_settings,
                  const Field *field, const Field *skipped);

/* Appends an `amend` line for what a resume changes, if anything. */
void header_write_amendment(Text *out, const Header *header, const Settings *settings, const Field *field);

/* Appends the line for a bot that joins a run that is not listed. */
void header_write_join(Text *out, const Bot *described);

/* Adds the name and the cause of each to a JSON list. */
void header_list_skipped(cJSON *list, const Field *skipped);

/* Free the header even if this fails. */
bool header_read(Header *header, const cJSON *line, Problem *problem);
bool header_amend(Header *header, const cJSON *line, Problem *problem);
bool header_join(Header *header, const cJSON *line, Problem *problem);
void header_free(Header *header);

/* The index of the bot with this name, or -1. */
int header_find_bot(const Header *header, const char *name, size_t length);

/* The same, but it also takes NAME@VERSION. */
int header_find_called(const Header *header, const char *name);

/* Below zero if `left` started first, as for qsort. */
int header_compare_starts(const Header *left, const Header *right);

/* When the bot joined, or else when the run began; ISO 8601. */
const char *header_bot_date(const Header *header, int bot);

static inline int header_block_size(const Header *header) {
    return run_kind_block_size(header->kind, (int)header->settings.seats);
}

#endif
