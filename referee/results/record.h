/* A game's record holds every card and choice, a character each: 'a' to 'v' for the cards in the order of
 * cards.h, 'A' to 'R' for a seat picked, 'S' for stay and 'T' for hit (take). '!' and a seat is a forfeit.
 *
 * To walk one:
 *     replay_start(&replay, &rules, &outcome);
 *     for (Step step; (step = replay_peek(&replay, &outcome)).kind != STEP_END; replay_apply(&replay, step))
 *         ... replay.game is the position before `step`, and replay.events what the step before caused ... */
#ifndef FLIP7_RESULTS_RECORD_H
#define FLIP7_RESULTS_RECORD_H

#include "referee/results/outcome.h"

enum { RECORD_FORFEIT = '!' };

static inline char record_card(Card card) {
    return (char)('a' + card);
}

static inline char record_move(Move move) {
    return (char)('A' + move);
}

typedef enum { STEP_DRAW, STEP_MOVE, STEP_FORFEIT, STEP_END } StepKind;

typedef struct {
    StepKind kind;
    int value; /* The Card, the Move, or the seat that forfeits. */
} Step;

typedef struct {
    Game game;
    Events events;
    size_t at;
    int64_t questions; /* Asked so far, those that the referee answered included. */
    int forfeits;      /* So far, which is the index of the next among the outcome's faults. */
} Replay;

/* The record must have passed record_check, or be that of a game in play. */
void replay_start(Replay *replay, const Rules *rules, const Outcome *outcome);
Step replay_peek(const Replay *replay, const Outcome *outcome);
void replay_apply(Replay *replay, Step step);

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
