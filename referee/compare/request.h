/* What the user asks of `compare`: its own options, for a new comparison or over those of a results file. */
#ifndef FLIP7_COMPARE_REQUEST_H
#define FLIP7_COMPARE_REQUEST_H

#include "referee/results/header.h"

typedef struct {
    /* As given; zero if not. */
    char *bounds;
    bool no_worse, by_round;
    int64_t games, max_games;
    Words field;

    /* Set by request_settle. */
    double low, high; /* In Elo. */
    bool measures;    /* There is no test, and all the games are played. */
    int64_t most_games;
} CompareRequest;

extern const Option COMPARE_OPTIONS[];

/* Refuses options that contradict each other, or the comparison that is resumed; `earlier` is its header, or
 * NULL. Then fills in the rest. */
bool request_settle(CompareRequest *request, const Header *earlier, Problem *problem);

/* For a new results file's header. */
cJSON *request_write(const CompareRequest *request);

#endif
