/* The estimator of `compare --by-round`: from replayed games to a comparison's test. It is a pure function of
 * the records. docs/methods/compare.md has the method. */
#ifndef FLIP7_COMPARE_ROUND_JUDGE_H
#define FLIP7_COMPARE_ROUND_JUDGE_H

#include "referee/compare/by_round.h"
#include "referee/compare/round_chances.h"

/* Stands for differences not seen yet, as the 1 of mirror pairs does: the squares of two rounds that turn a
 * win into a loss. */
#define ROUND_UNSEEN 0.5

typedef struct {
    Comparison *comparison;
    RoundFit *fit;
    Sequential whole_games; /* By the whole games alone, which lean on no model. */
    bool has_met_round_limit;
    int64_t judged_wins; /* With a field: by NEW and OLD together. */
    int64_t next_look;   /* The block after which the fit is next solved. */
} RoundJudge;

/* Makes this the schedule's judge, which keeps the comparison's test nearly up to date. The comparison must
 * have been set up. */
void round_judge_attach(RoundJudge *judge, ByRound *schedule, Comparison *comparison);

/* Brings the test up to date with every block so far, and leaves the verdict alone. */
void round_judge_update(RoundJudge *judge);
void round_judge_free(RoundJudge *judge);

#endif
