/* The scheduler and the estimator of `compare --by-round`; docs/methods/compare.md has the method. A block is
 * one game of a mirror pair, and then its rounds again: from the same positions and on the same deal, but
 * with the seating of the pair's other game.
 *
 * Whole games have the even numbers and replayed rounds the odd ones, each in the order of their blocks. So
 * no number depends on which worker finished first, although replays go ahead of new games whenever they can.
 */
#ifndef FLIP7_COMPARE_BY_ROUND_H
#define FLIP7_COMPARE_BY_ROUND_H

#include "referee/compare/comparison.h"
#include "referee/compare/round_chances.h"

/* Stands for differences not seen yet, as the 1 of mirror pairs does: the squares of two rounds that turn a
 * win into a loss. */
#define ROUND_UNSEEN 0.5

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

/* How far the ordering, or the judging, has come. */
typedef struct {
    int64_t block;
    bool is_planned;
    ReplayPlan plan;
} BlockCursor;

/* It must stay where by_round_init put it. */
typedef struct {
    Scheduler scheduler;

    int64_t blocks; /* At most. Set it after by_round_init. */
    Comparison *comparison;

    MirrorPairs pairs;
    OutcomeQueue games, replays; /* Not judged yet, by half their numbers. */
    int64_t games_ordered, replays_ordered;
    BlockCursor ordering, judging;
    int ordered_of_plan;

    RoundFit *fit;
    Sequential whole_games; /* By the whole games alone, which lean on no model. */
    bool has_met_round_limit;
    int64_t judged_wins; /* With a field: by NEW and OLD together. */
    int64_t next_look;   /* The block after which the fit is next solved. */
} ByRound;

void by_round_init(ByRound *schedule, const char *seed, int seats, int bots);

/* Judges the blocks in their order, and keeps the comparison's test nearly up to date. Its verdict ends the
 * run. The comparison must have been set up. */
void by_round_attach(ByRound *schedule, Comparison *comparison);

/* Brings the test up to date with every block so far, and leaves the verdict alone. */
void by_round_update(ByRound *schedule);
void by_round_free(ByRound *schedule);

#endif
