/* The record of a game in a results file: walking it as engine/game/record.h shows, and checking it. */
#ifndef FLIP7_RESULTS_RECORD_H
#define FLIP7_RESULTS_RECORD_H

#include "engine/game/record.h"
#include "referee/results/outcome.h"

/* The record must have passed record_check, or be that of a game in play. `replay->forfeits` is then the
 * index of the next forfeit among the outcome's faults. */
static inline void replay_start(Replay *replay, const Rules *rules, const Outcome *outcome) {
    replay_begin(replay, rules, outcome->seats);
}

static inline Step replay_peek(const Replay *replay, const Outcome *outcome) {
    return replay_next(replay, outcome->record, outcome->record_length);
}

/* What a replay shows of a game beyond its line's fields. */
typedef struct {
    int rounds;
    int decisions[MAX_SEATS]; /* Made by the bot itself. */
    int busts[MAX_SEATS];
    uint32_t fingerprint;
} GameFacts;

/* NULL if the record is a legal game that ends as the outcome says; else what is wrong. */
const char *record_check(const Rules *rules, const Outcome *outcome, GameFacts *facts);

#endif
