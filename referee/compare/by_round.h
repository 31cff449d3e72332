/* The scheduler of `compare --by-round`. A block is one game of a mirror pair, and then its rounds again:
 * from the same positions and on the same deal, but with the seating of the pair's other game.
 *
 * Whole games have the even numbers and replayed rounds the odd ones, each in the order of their blocks. So
 * no number depends on which worker finished first, although replays go ahead of new games whenever they can.
 */
#ifndef FLIP7_COMPARE_BY_ROUND_H
#define FLIP7_COMPARE_BY_ROUND_H

#include "referee/compare/comparison.h"
#include "referee/results/outcome.h"

/* Which rounds of a game are replayed, and how often. The rounds that may end the game hold most of the
 * noise, and the first ones almost none. So only one early round in three is replayed, and counts threefold;
 * and what that spares pays for playing each closing round twice more, on other cards. On average a game's
 * replays are as many rounds as it has. A round's treatment depends only on its start, so it biases nothing.
 */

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

/* A finished block. */
typedef struct {
    const Outcome *game;
    const ReplayPlan *plan;
    const Outcome *replays; /* One for each of the plan's. */
    uint32_t judged_seats;  /* NEW's in the game; or, with a field, the seat that NEW and OLD share. */
} ReplayedGame;

/* How far the ordering, or the judging, has come. */
typedef struct {
    int64_t block;
    bool is_planned;
    ReplayPlan plan;
} BlockCursor;

/* It must stay where by_round_init put it. */
typedef struct {
    Scheduler scheduler;

    /* Set these after by_round_init. `judge` gets the blocks in their order, and its verdict ends the run. */
    int64_t blocks; /* At most. */
    Comparison *comparison;
    void (*judge)(void *context, const ReplayedGame *block);
    void *context;

    MirrorPairs pairs;
    OutcomeQueue games, replays; /* Not judged yet, by half their numbers. */
    int64_t games_ordered, replays_ordered;
    BlockCursor ordering, judging;
    int ordered_of_plan;
} ByRound;

void by_round_init(ByRound *schedule, const char *seed, int seats, int bots);
void by_round_free(ByRound *schedule);

#endif
