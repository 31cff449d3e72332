/* A bot's figure, from its games and the anchor's on the same seats and deals. It is pure arithmetic, done in
 * the order of the deals, so equal play gives equal bits. docs/methods/grade.md has the formula. */
#ifndef FLIP7_GRADE_FIGURE_H
#define FLIP7_GRADE_FIGURE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_played, has_won;
    float luck; /* In wins. */
} Score;

/* By deal. Zero is empty, and `at` is the owner's to free. */
typedef struct {
    Score *at;
    int64_t count;
} Scores;

void scores_set(Scores *scores, int64_t deal, bool has_won, double luck);

/* How many deals are played, from the first on without a gap. Short games finish first, so any others would
 * be a biased sample. */
int64_t scores_unbroken(const Scores *scores);

typedef struct {
    double lead;   /* Over the anchor, in Elo. */
    double margin; /* At 95%. */
} Figure;

/* From the first `games` deals, at least one, which both have played. */
Figure figure_of(const Scores *own, const Scores *anchor, int64_t games, bool is_cut_short);

#endif
