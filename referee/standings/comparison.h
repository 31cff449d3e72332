/* Pairs up the games of a comparison, and feeds the pairs to the test in their own order, so that the verdict
 * does not depend on which worker finished first. */
#ifndef FLIP7_RESULTS_COMPARISON_H
#define FLIP7_RESULTS_COMPARISON_H

#include "referee/results/outcome.h"
#include "referee/stats/sequential.h"

enum { MOST_EXAMPLES = 3 };

/* Where the two games of a block first went different ways. */
typedef struct {
    Game position;
    int64_t games[2]; /* By BOT_NEW and BOT_OLD: the game in which it was asked, */
    Move moves[2];    /* and its answer. */
} Divergence;

typedef struct WaitingGame WaitingGame;

/* Set `test` and `rules`, and zero the rest. */
typedef struct {
    Sequential test;
    Rules rules;
    Verdict verdict;
    int faulty_bot; /* For VERDICT_FAULT. */
    int64_t blocks_differing, blocks_left_out;
    Divergence examples[MOST_EXAMPLES];
    int example_count;

    WaitingGame **waiting; /* A ring, by game number, of those that came before their turn. */
    int64_t ring_size, next_game;
} Comparison;

/* Takes a game, in any order. Once there is a verdict, games are ignored. */
void comparison_add(Comparison *comparison, const Outcome *outcome);
void comparison_free(Comparison *comparison);

#endif
