/* All that is worth telling a person about one question: `advise`, and the hint in `play`. */
#ifndef FLIP7_TEACH_ADVICE_PRINT_H
#define FLIP7_TEACH_ADVICE_PRINT_H

#include "engine/model/rollout.h"
#include "referee/base/json.h"

#include <stdio.h>

typedef struct {
    Move move;
    double win;
    double margin;          /* Of `win`, at 95%; NAN where it is the model's alone. */
    double gap, gap_margin; /* After rollouts: how far it is behind the best. */
    double points; /* The round's mean points, played alone and for points; NAN where it is not known. */
} WeighedMove;

typedef struct {
    const Game *game; /* Borrowed. */
    int count;
    int64_t rollouts;             /* Behind each chance; 0 for none. */
    const char *seed;             /* Of those. Borrowed. */
    WeighedMove moves[MAX_LEGAL]; /* The best first. */
} AdviceSheet;

/* A question must be due. */
void advice_sheet_weigh(AdviceSheet *sheet, const Game *game);

/* Puts the chances that rollouts found, if they have any trial, in the place of the model's. */
void advice_sheet_take_rollouts(AdviceSheet *sheet, const Rollouts *rollouts, const char *seed);

/* `names` is as for print_position. */
void advice_sheet_print(FILE *out, const AdviceSheet *sheet, const Words *names);
cJSON *advice_sheet_to_json(const AdviceSheet *sheet);

#endif
