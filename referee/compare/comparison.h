/* A comparison of two bots by mirror pairs. The pairs reach the test in their own order, so that the verdict
 * does not depend on which worker finished first. It uses no file or terminal, so a browser runs it too. */
#ifndef FLIP7_COMPARE_COMPARISON_H
#define FLIP7_COMPARE_COMPARISON_H

#include "engine/game/record.h"
#include "referee/base/text.h"
#include "referee/results/outcome_queue.h"
#include "referee/stats/sequential.h"
#include "referee/tournament/schedule/scheduler.h"
#include "referee/tournament/schedule/seating.h"

enum { MOST_EXAMPLES = 3 };

/* Where the two games of a block first went different ways. */
typedef struct {
    Game position;
    int64_t games[2]; /* By BOT_NEW and BOT_OLD: the game in which it was asked, */
    Move moves[2];    /* and its answer. */
} Divergence;

/* Set the first three, and zero the rest. */
typedef struct {
    Sequential test;
    Rules rules;
    int64_t blocks_to_measure; /* Above 0, there is no test: it ends after that many. */

    bool is_by_round;
    Verdict verdict;
    int faulty_bot; /* For VERDICT_FAULT. */
    int64_t blocks_differing, blocks_left_out;
    double luck, luck_squares; /* Summed over the blocks: what was subtracted from D. */
    Divergence examples[MOST_EXAMPLES];
    int example_count;

    OutcomeQueue waiting; /* Games that came before their turn. */
} Comparison;

/* Takes a game, in any order. Once there is a verdict, games are ignored. */
void comparison_add(Comparison *comparison, const Outcome *outcome);
void comparison_free(Comparison *comparison);

/* No more games will come. A measurement that was cut short stands on those that it has. */
void comparison_finish(Comparison *comparison);

/* Appends the verdict as a sentence. `names` are the bots', by number. */
void comparison_conclude(Text *out, const Comparison *comparison, const char *const *names);

/* Whether the luck is further from zero than chance allows, as it is if a bot knows the cards to come. */
bool comparison_luck_is_suspect(const Comparison *comparison);

/* Whether two games go on alike from a place that both records have come to. */
bool go_on_alike(const Replay *replay, const Outcome *first, const Outcome *second);

/* The parts of comparison_add that a judge of other blocks than mirror pairs shares. The two outcomes of a
 * difference have one deal, with NEW and OLD swapped. */
void comparison_note_faults(Comparison *comparison, const Outcome *outcome);
void comparison_note_difference(Comparison *comparison, const Outcome *first, const Outcome *second,
                                double luck);
void comparison_decide(Comparison *comparison);

/* The scheduler of `compare`. A block is one deal played twice, with BOT_NEW and BOT_OLD swapped. Alone, each
 * holds half of the seats; with a field, they take turns in one seat. */

/* It must stay where mirror_pairs_init put it. */
typedef struct {
    Scheduler scheduler;

    /* Set these after mirror_pairs_init. */
    int64_t games;          /* At most, and even. */
    Comparison *comparison; /* It is told the outcomes, and its verdict ends the run. */

    int seats;
    Seating seating; /* Of the field. */
    int64_t ordered;
} MirrorPairs;

void mirror_pairs_init(MirrorPairs *schedule, const char *seed, int seats, int bots);

/* Any game of the run, whether or not it has been ordered. */
void mirror_pairs_fixture(MirrorPairs *schedule, int64_t game, Fixture *fixture);
void mirror_pairs_free(MirrorPairs *schedule);

#endif
