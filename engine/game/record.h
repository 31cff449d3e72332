/* A game's record holds every card and choice, a character each: 'a' to 'v' for the cards in the order of
 * cards.h, 'A' to 'R' for a seat picked, 'S' for stay and 'T' for hit (take). '!' and a seat is a forfeit.
 *
 * To walk one:
 *     replay_begin(&replay, &rules, seats);
 *     for (Step step; (step = replay_next(&replay, record, length)).kind != STEP_END;)
 *         replay_apply(&replay, step);
 * Before each apply, replay.game is the position before `step`, and replay.events is what the last caused. */
#ifndef FLIP7_GAME_RECORD_H
#define FLIP7_GAME_RECORD_H

#include "engine/game/game.h"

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

/* The step that starts at record[at], where `game` is the position before it. */
static inline Step record_step(const char *record, size_t length, size_t at, const Game *game) {
    if (at >= length)
        return (Step){STEP_END, 0};
    if (record[at] == RECORD_FORFEIT)
        return (Step){STEP_FORFEIT, at + 1 < length ? record[at + 1] - record_move(0) : NO_SEAT};
    if (game->need == NEED_CARD)
        return (Step){STEP_DRAW, record[at] - record_card(0)};
    return (Step){STEP_MOVE, record[at] - record_move(0)};
}

/* For a record from outside: only a step that passes this may be applied. */
bool step_is_legal(const Game *game, Step step);

typedef struct {
    Game game;
    Events events;
    size_t at;
    int64_t questions; /* Asked so far, those that the referee answered included. */
    int forfeits;      /* So far. */
} Replay;

void replay_begin(Replay *replay, const Rules *rules, int seats);

static inline Step replay_next(const Replay *replay, const char *record, size_t length) {
    return record_step(record, length, replay->at, &replay->game);
}

void replay_apply(Replay *replay, Step step);

#endif
