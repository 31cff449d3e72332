/* One run of `tune`: its scheduler, joined to a tournament that plays it. */
#ifndef FLIP7_TUNE_TUNER_H
#define FLIP7_TUNE_TUNER_H

#include "referee/roster/prepare.h"
#include "referee/tournament/tournament.h"
#include "referee/tune/tuning.h"

/* It must stay where tuner_init put it. The command sets the tournament's settings and field, and the three
 * members after it. */
typedef struct {
    Tournament tournament;
    Parameters parameters;
    const char *command; /* With its {NAME}s. */
    const char *folder;  /* What the command's paths are relative to. */

    Tuning tuning;
    bool is_laid_out;
    int64_t *checked_after; /* What the results file's notes said when it was opened. */
    int checks, checks_noted;
    double max_seconds;
    bool is_out_of_time;
    Preparer preparer;
    Bot joining;
    int64_t fifths_told; /* Of the search, where there is no terminal to show progress on. */
} Tuner;

void tuner_init(Tuner *tuner);

/* Adds the bot with the start's values, which must come first in the field. */
bool tuner_add_start(Tuner *tuner, Problem *problem);

/* Once the tournament is prepared, these take the place of tournament_start and tournament_play. */
bool tuner_start(Tuner *tuner, Problem *problem);
bool tuner_play(Tuner *tuner, Problem *problem);
void tuner_free(Tuner *tuner);

#endif
