/* All that is worth telling a person about one question: `advise`, and the hint in `play`. */
#ifndef FLIP7_TEACH_ADVICE_PRINT_H
#define FLIP7_TEACH_ADVICE_PRINT_H

#include "engine/game/game.h"
#include "referee/base/json.h"

#include <stdio.h>

typedef struct {
    Move move;
    double win;    /* The model's estimate. */
    double points; /* The round's mean points, played alone and for points; NAN where it is not known. */
} WeighedMove;

typedef struct {
    const Game *game; /* Borrowed. */
    int count;
    WeighedMove moves[MAX_LEGAL]; /* The best first. */
} AdviceSheet;

/* A question must be due. */
void advice_sheet_weigh(AdviceSheet *sheet, const Game *game);

/* `names` is as for print_position. */
void advice_sheet_print(FILE *out, const AdviceSheet *sheet, const Words *names);
cJSON *advice_sheet_to_json(const AdviceSheet *sheet);

#endif
