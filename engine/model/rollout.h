/* Judging moves by playing the game out, with the champion in every seat.
 *
 * Two things make a trial worth many plain games. Every move gets the same cards, as far as the play allows.
 * And each draw's luck, by the champion's own chances, is taken off the result; that averages 0, so the mean
 * stays true however wrong those chances are. */
#ifndef FLIP7_MODEL_ROLLOUT_H
#define FLIP7_MODEL_ROLLOUT_H

#include "engine/game/game.h"

enum { MOST_ROLLOUTS = 1000000 };

typedef struct {
    bool has_won;
    double luck; /* In wins. */
} Playout;

/* Makes the move for the seat that is asked, and plays on to the end. `deal` fixes the cards. */
Playout rollout_play(const Game *game, Move move, uint64_t deal);

/* One playout of every legal move, in the order of game_legal. The values are whole numbers, so that sums of
 * them do not depend on the order of adding. */
typedef struct {
    int32_t values[MAX_LEGAL];
} Trial;

void rollout_trial(const Game *game, uint64_t seed, int64_t number, Trial *trial);

/* Zero it, and set `moves`. It holds up to MOST_ROLLOUTS trials. */
typedef struct {
    int moves;
    int64_t trials;
    int64_t sums[MAX_LEGAL];
    int64_t products[MAX_LEGAL][MAX_LEGAL];
} Rollouts;

void rollouts_add(Rollouts *rollouts, const Trial *trial);

/* A move's chance to win, by its index. It can stray a little past 0 or 1. */
double rollouts_win(const Rollouts *rollouts, int move);

/* The 95% margins of that chance, and of the gap between two. They are NAN before the second trial. */
double rollouts_margin(const Rollouts *rollouts, int move);
double rollouts_gap_margin(const Rollouts *rollouts, int move, int other);

#endif
