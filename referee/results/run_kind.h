/* The kinds of run that a results file can hold. Its header names one, as "command". */
#ifndef FLIP7_RESULTS_RUN_KIND_H
#define FLIP7_RESULTS_RUN_KIND_H

#include <stdbool.h>

typedef struct {
    const char *name;
    const char *command; /* The one that plays and resumes it. */

    /* In format 1 the games are a list that is known beforehand, so a game's number gives its block and its
     * deal. In format 2 they are chosen as the run goes, each states its deal, and bots can join. */
    int format;
    int games_per_deal; /* For format 1. Where deals are shared, a block is the games of one deal. */

    bool repeats_deals; /* Its games are not independent of each other. */
    bool is_unrated;    /* Its games never enter standings. */
} RunKind;

extern const RunKind RUN_ROUND_ROBIN, RUN_MIRROR_PAIRS, RUN_BY_ROUND, RUN_TUNING, RUN_LEAGUE, RUN_KNOCKOUT;

/* In a comparison bot 0 is the new one, bot 1 the old, and any others are the field. */
enum { BOT_NEW, BOT_OLD, FIRST_FIELD_BOT };

/* NULL for a name that this release does not know. */
const RunKind *run_kind_named(const char *name);

/* Whether the header's `games` is how many the whole run has. */
static inline bool run_kind_is_listed(const RunKind *kind) {
    return kind->format == 1;
}

/* How many games are kept together when a listed run is counted out, cut short or split into shards. */
static inline int run_kind_block_size(const RunKind *kind, int seats) {
    return !run_kind_is_listed(kind) ? 1 : kind->games_per_deal > 1 ? kind->games_per_deal : seats;
}

#endif
