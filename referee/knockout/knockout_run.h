/* One run of `knockout`: playing the bracket, and printing it. */
#ifndef FLIP7_KNOCKOUT_KNOCKOUT_RUN_H
#define FLIP7_KNOCKOUT_KNOCKOUT_RUN_H

#include "referee/tournament/tournament.h"

/* Zero stands for an option that is not given. */
typedef struct {
    const cJSON *settings; /* The shared settings that are given. */
    int64_t best_of, top;
} KnockoutRequest;

extern const Option KNOCKOUT_OPTIONS[];

/* The tournament has only its settings and its field, the best seed first. Free it afterwards. Returns the
 * exit code. */
int knockout_run(Tournament *tournament, KnockoutRequest *request);

#endif
