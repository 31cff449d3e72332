/* A game's record holds every card and choice, a character each: from 'a' up for the cards in the edition's
 * order, 'A' to 'R' for a seat, 'S' for stay and 'T' for hit (take). Two steps take two characters: a picked
 * card is its seat and then the card, and a forfeit is '!' and the seat.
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

/* Of a move that is no pick. */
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
    unsigned first = (unsigned)(record[at] - record_move(0));
    if (!game->picks_card)
        return (Step){STEP_MOVE, first < MOVE_NONE ? (Move)first : MOVE_NONE};
    unsigned card = at + 1 < length ? (unsigned)(record[at + 1] - record_card(0)) : MAX_KINDS;
    return (Step){STEP_MOVE,
                  first < MAX_SEATS && card < MAX_KINDS ? move_pick((int)first, (Card)card) : MOVE_NONE};
}

/* How many characters the step takes. */
static inline size_t step_length(Step step) {
    return step.kind == STEP_FORFEIT || (step.kind == STEP_MOVE && move_is_pick(step.value)) ? 2 : 1;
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
