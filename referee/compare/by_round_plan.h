/* Which rounds of a game are replayed, and how often. The rounds that may end the game hold most of the
 * noise, and the first ones almost none. So only one early round in three is replayed, and counts threefold;
 * and what that spares pays for playing each closing round twice more, on other cards. On average a game's
 * replays are as many rounds as it has. A round's treatment depends only on its start, so it biases nothing.
 */
#ifndef FLIP7_COMPARE_BY_ROUND_PLAN_H
#define FLIP7_COMPARE_BY_ROUND_PLAN_H

#include "referee/results/outcome.h"

enum { EARLY_ROUNDS_PER_REPLAY = 3 };

/* One round to play, from a position of the game. */
typedef struct {
    size_t from;     /* Where the round starts in the game's record. */
    bool is_swapped; /* Seated as the other game of the mirror pair. */
    bool is_redealt; /* On other cards. Such replays come in twos, the swapped one second. */
    double weight;   /* Of the gap that a swapped replay gives. */
} PlannedReplay;

/* Zero is empty. */
typedef struct {
    PlannedReplay *replays; /* In the order of their rounds. */
    int count;
} ReplayPlan;

/* Replaces the plan. `phase`, below EARLY_ROUNDS_PER_REPLAY, picks the early rounds, and must be random. A
 * game that had a fault gets no replays. */
void replay_plan_make(ReplayPlan *plan, const Rules *rules, const Outcome *game, int phase);
void replay_plan_free(ReplayPlan *plan);

#endif
