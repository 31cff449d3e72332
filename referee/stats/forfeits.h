/* The third stage of the ratings. The strengths leave forfeited seats out, so that nobody gains by meeting a
 * broken bot. But a bot must not gain by faulting when it is about to lose. So one that has forfeited is
 * rated at the lower strength that explains its wins in all its games, the forfeited ones included, against
 * its rivals' strengths as they stand. */
#ifndef FLIP7_STATS_FORFEITS_H
#define FLIP7_STATS_FORFEITS_H

#include "referee/stats/strengths.h"

/* By place, as the strengths are. */
typedef struct {
    const Strengths *fit;
    bool any;
    bool *has_forfeited;
    double *weight; /* exp of its rating. */
    double *slope;  /* How its expected wins grow with its rating. */
    double *shift;  /* How far luck moves its rating, beyond how luck moves the strengths. */
    double *noise;  /* The variance that its rating gets from which games it happened to forfeit. */
} Forfeits;

void forfeits_fit(Forfeits *forfeits, const Strengths *fit, bool subtract_luck);
void forfeits_free(Forfeits *forfeits);

/* A small change in the strengths changes a bot's rating by their weighted mean. This tells the weights, some
 * in several parts: for a bot that never forfeited, just 1 for its own strength. */
typedef void Lean(void *context, size_t bot, size_t strength, double weight);
void forfeits_tell_leanings(const Forfeits *forfeits, Lean *lean, void *context);

#endif
