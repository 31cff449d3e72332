/* Advice from a long look-ahead, for any edition. It follows the round towards its end, the likeliest lines
 * first, and asks the champion's model only where it stops. See docs/methods/judge.md. */
#ifndef FLIP7_MODEL_JUDGE_H
#define FLIP7_MODEL_JUDGE_H

#include "engine/model/advice.h"

/* A budget is the positions that may be weighed, times the seats at the table. Time and memory go in
 * proportion to it: the default takes up to about a tenth of a second, and 8 MB. */
enum { JUDGE_BUDGET = 80000 };

/* A later round, as after a tie, is worth what the model says. Margins allow for it to be this far off. */
#define JUDGE_LATER_ROUND_DOUBT 0.1

typedef struct {
    Advice advice;
    /* By move: how far the chance under perfect play can be from `win`, if every line that was not followed
     * may go either way. So 0 means exact. It is NAN where too much rests on the model. */
    double margin[MAX_LEGAL];
} Judgement;

/* A question must be due. The same game and budget give the same bits. Returns false without memory. */
bool judge_position(const Game *game, int budget, Judgement *judgement);

/* For a review: the champion's advice, unless that finds fault with `played` and there is a budget. Then it
 * is the judge's, so that nobody is blamed for following a hint. */
bool judge_second_opinion(const Game *game, Move played, int budget, Advice *advice);

#endif
