/* The scheduler of `tune`. Bot 0 is the start, the field follows, and every other setting joins as a bot. */
#ifndef FLIP7_TUNE_TUNING_H
#define FLIP7_TUNE_TUNING_H

#include "referee/tune/series.h"

enum { START_BOT = 0, FIRST_TUNING_FIELD_BOT = 1 };

typedef enum {
    TUNING_SEARCHING,
    TUNING_CHECKING, /* The best setting plays the start. */
    TUNING_DONE,
    TUNING_ALL_FAULT,   /* Too few settings can play. */
    TUNING_FIELD_FAULT, /* `retired_bot` has stopped playing. */
} TuningStage;

typedef struct {
    Parameters parameters;
    const char *seed;
    Rules rules;
    int seats, field_bots;
    int64_t games; /* For the search, and even. */

    /* For a resume: after how many of the search's games each earlier check began, in rising order. */
    const int64_t *checked_after;
    int checks;

    int search_version; /* SEARCH_VERSION, unless an older file is resumed. */
} TuningPlan;

/* It must stay where tuning_init put it. */
typedef struct {
    Scheduler scheduler;
    TuningPlan plan;
    TuningStage stage;
    int retired_bot;
    bool has_faults; /* Of any bot. */

    Search search;
    Series series;
    bool is_trial; /* The series is only to see which of the generation fault. */
    int barren_generations;
    int64_t games_ordered, games_played; /* Of the search. */

    /* A check works on a copy of the search, so that a resume with more games goes on as if there had been
     * none. These hold from the start of a check until the search goes on. */
    Search conclusion;
    Setting best;
    Series check;
    int checks_begun, failed_checks;

    MirrorPairs pairs;
    Setting *bots; /* By number. A field bot has no values. */
    int bot_count;
    int present[GENERATION_SIZE + 1]; /* The settings' bots that have not left. */
    int present_count;
    int64_t next_game;
} Tuning;

/* What the plan points to must outlive it. */
void tuning_init(Tuning *tuning, const TuningPlan *plan);
void tuning_free(Tuning *tuning);

/* Ends the search with the games that have been ordered, and goes on to the check. */
void tuning_cut_short(Tuning *tuning);

/* Once a check has begun: what the best gains over the start, or false if it cannot be measured. */
bool tuning_gain(const Tuning *tuning, Estimate *gain);

/* The best setting, unless its check found it weaker than the start: then the start. */
const Setting *tuning_answer(const Tuning *tuning);

static inline bool tuning_is_field_bot(const Tuning *tuning, int bot) {
    return bot >= FIRST_TUNING_FIELD_BOT && bot < FIRST_TUNING_FIELD_BOT + tuning->plan.field_bots;
}

#endif
