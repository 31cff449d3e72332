/* The kinds of run that a results file can hold, and the formats that hold them. A header names its kind as
 * "command". Nothing else in the referee looks at a format's number. */
#ifndef FLIP7_RESULTS_RUN_KIND_H
#define FLIP7_RESULTS_RUN_KIND_H

#include "engine/game/game.h"
#include "referee/base/json.h"

typedef struct {
    const char *name;
    const char *command; /* The one that plays and resumes it. */

    /* The games are a list that is known beforehand, so a game's number gives its block and its deal, and the
     * header's `games` is how many there are. Otherwise they are chosen as the run goes, each states its
     * deal, and bots can join. */
    bool is_listed;
    int games_per_deal; /* If listed. Where deals are shared, a block is the games of one deal. */

    bool repeats_deals; /* Its games are not independent of each other. */
    bool is_unrated;    /* Its games never enter standings. */
} RunKind;

extern const RunKind RUN_ROUND_ROBIN, RUN_MIRROR_PAIRS, RUN_BY_ROUND, RUN_TUNING, RUN_LEAGUE, RUN_KNOCKOUT,
    RUN_GRADING, RUN_PLAY;

/* In a comparison bot 0 is the new one, bot 1 the old, and any others are the field. */
enum { BOT_NEW, BOT_OLD, FIRST_FIELD_BOT };

int format_for(const RunKind *kind, RuleSet rules);

/* Finds a header's kind, and refuses a format, a kind or a rule set that this release does not know. */
bool format_read(const cJSON *header, const RunKind **kind, Problem *problem);

/* How many games are kept together when a listed run is counted out, cut short or split into shards. */
static inline int run_kind_block_size(const RunKind *kind, int seats) {
    return !kind->is_listed ? 1 : kind->games_per_deal > 1 ? kind->games_per_deal : seats;
}

#endif
