/* The first line of a results file, as later `amend` lines leave it. */
#ifndef FLIP7_RESULTS_HEADER_H
#define FLIP7_RESULTS_HEADER_H

#include "referee/roster/field.h"
#include "referee/settings/settings.h"

enum { RESULTS_FORMAT = 1, DEALING_VERSION = 1 };

typedef struct {
    const char *name;
    size_t length;
    int bot;
} NameEntry;

/* Owns all that it points to. */
typedef struct {
    bool is_comparison;
    int64_t dealing;
    char *run;
    char *started;      /* Or, after a bot has changed, when that was. */
    int64_t started_us; /* Within that second, to order runs that start in the same one. */
    int amendments;
    Settings settings; /* `games` and `seats` are set; `seed` may have been taken out. */
    Field field;       /* Each bot has its name and version, and is not prepared. */
    Field skipped;     /* Bots that --skip-broken left out: a name, and `broken`. */
    NameEntry *names;  /* Sorted. */
} Header;

/* Appends a new run's header line. `extra_settings` (taken over, and may be NULL) joins the settings. */
void header_write(Text *out, bool is_comparison, const Settings *settings, cJSON *extra_settings,
                  const Field *field, const Field *skipped);

/* Appends an `amend` line for what a resume changes, if anything. */
void header_write_amendment(Text *out, const Header *header, const Settings *settings, const Field *field);

/* Adds the name and the cause of each to a JSON list. */
void header_list_skipped(cJSON *list, const Field *skipped);

/* Free the header even if this fails. */
bool header_read(Header *header, const cJSON *line, Problem *problem);
bool header_amend(Header *header, const cJSON *line, Problem *problem);
void header_free(Header *header);

/* Copies a bot's definition to a zeroed entrant, ready to prepare. A bot folder is read afresh. */
void header_recall_bot(const Header *header, int bot, Entrant *entrant);

/* The index of the bot with this name, or -1. */
int header_find_bot(const Header *header, const char *name, size_t length);

static inline int header_block_size(const Header *header) {
    return header->is_comparison ? 2 : (int)header->settings.seats;
}

#endif
