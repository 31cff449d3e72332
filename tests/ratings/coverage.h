/* Plays the same runs again and again on fresh seeds, rates them as `flip7 standings` does, and counts how
 * often the tables are right. The truth is the table of the same runs made many times longer, in which bots
 * that play alike and never break are then put level. */
#ifndef FLIP7_TESTS_RATINGS_COVERAGE_H
#define FLIP7_TESTS_RATINGS_COVERAGE_H

#include "tests/ratings/made_runs.h"

enum { MOST_RUNS = 5 };

typedef struct {
    const char *title;
    int seats;
    MadeRun runs[MOST_RUNS]; /* Up to one without bots. */
    bool share_one_seed;
    const char *watched; /* A bot whose mean gap to those that play as it does is measured. */
    RuleSet rules;
} Scenario;

typedef struct {
    double intervals;     /* The share of them that hold the true rating. */
    double margins;       /* The share of pairs of bots whose true gap is within their margins. */
    double false_leaders; /* The share of tables that call a bot really ahead of one as good. */
    double watched_gap, watched_gap_error; /* In Elo: the mean, and its standard error. */
    double squared_error;                  /* Of the gaps between bots that win one game in twenty or more. */
    double hopeless_error;                 /* The mean error of the gaps between the others and those. */
} Coverage;

/* Each list ends with a scenario that has no title. */
extern const Scenario POOLING_SCENARIOS[], LUCK_SCENARIOS[], SEQUEL_SCENARIOS[];

/* Also rates each trial with luck subtracted, unless `less_luck` is NULL. */
void measure_coverage(const Scenario *scenario, int trials, Coverage *by_wins, Coverage *less_luck);

#endif
