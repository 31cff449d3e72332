/* One game, as a line of the results file has it. */
#ifndef FLIP7_RESULTS_OUTCOME_H
#define FLIP7_RESULTS_OUTCOME_H

#include "engine/game/game.h"

typedef enum {
    FAULT_TIMEOUT,
    FAULT_CRASH,
    FAULT_INVALID,
    FAULT_RETIRED,
    FAULT_KINDS,
    FAULT_NONE = FAULT_KINDS
} FaultKind;

typedef struct {
    int seat;
    FaultKind kind;
    char *detail;
} SeatFault;

/* Borrows its strings. */
typedef struct {
    int64_t game, block, deal;
    int seats;
    int winner;          /* A seat, or NO_SEAT. */
    int bots[MAX_SEATS]; /* Indexes into the run's field. */
    int totals[MAX_SEATS];
    int64_t think_us[MAX_SEATS];
    int fault_count;
    SeatFault faults[MAX_SEATS]; /* In the order they happened. */
    bool has_luck;
    double luck; /* In a comparison: how much the cards helped the judged seats, in wins. */
    bool has_seat_luck;
    double seat_luck[MAX_SEATS]; /* How much they helped each seat. */
    const char *record;
    size_t record_length;
    size_t from;        /* How much of the record was given, and not played. */
    bool is_round_only; /* It stops at the end of a round, so it has a winner only if that ended the game. */
} Outcome;

/* A bot may hold several seats of a game; what counts once for it is counted at its first. */
static inline bool is_first_seat(const int *bots, int seat) {
    for (int earlier = 0; earlier < seat; earlier++)
        if (bots[earlier] == bots[seat])
            return false;
    return true;
}

static inline const char *fault_name(FaultKind kind) {
    static const char *const names[FAULT_KINDS] = {"timeout", "crash", "invalid", "retired"};
    return names[kind];
}

#endif
