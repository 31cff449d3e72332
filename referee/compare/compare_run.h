/* One run of `compare`, from what the user asks to the verdict and its exit code. */
#ifndef FLIP7_COMPARE_COMPARE_RUN_H
#define FLIP7_COMPARE_COMPARE_RUN_H

#include "referee/tournament/tournament.h"

/* Zero stands for an option that is not given. */
typedef struct {
    const Words *bots;     /* NEW and OLD, which a resume may leave out. */
    const cJSON *settings; /* The shared settings that are given. */
    char *bounds;
    bool no_worse, by_round;
    int64_t games, max_games;
    Words field;
} CompareRequest;

extern const Option COMPARE_OPTIONS[];

/* The tournament has only its settings. Free it afterwards. */
int compare_run(Tournament *tournament, CompareRequest *request);

#endif
