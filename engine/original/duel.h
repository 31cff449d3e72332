/* Perfect play in the last round of a duel of the first game. It uses no model, and is what the champion and
 * the judge are measured against. */
#ifndef FLIP7_ORIGINAL_DUEL_H
#define FLIP7_ORIGINAL_DUEL_H

#include "engine/original/cards.h"

/* A chance to win is certainly between these, to the precision of a float. */
typedef struct {
    double low, high;
} Bounds;

typedef struct DuelSolver DuelSolver;

/* One solver serves any number of positions. A state takes under 90 bytes, and about a microsecond. Returns
 * NULL without memory; release it with free. */
DuelSolver *duel_solver_new(int most_states);

/* Whether a question is due in a duel that only a tie or two busts can prolong: a seat has left the round at
 * the target, or both would reach it by staying. */
bool duel_is_in_last_round(const Game *game);

/* Bounds the asked seat's chance after each of its two moves, in the order of game_legal, if its chance in
 * any further round is `next_round`. The bounds are narrowed until they are `tolerance` apart, which may be
 * 0. Returns false if the states ran out first: they still hold, but are wider. */
bool duel_solve(DuelSolver *solver, const Game *game, double next_round, double tolerance, Bounds after[2]);

#endif
