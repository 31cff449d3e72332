/* All that is worth telling a person about one question: `advise`, and the hint in `play`. */
#ifndef FLIP7_TEACH_COUNSEL_H
#define FLIP7_TEACH_COUNSEL_H

#include "engine/rules/game.h"
#include "referee/base/json.h"

#include <stdio.h>

typedef struct {
    Move move;
    double win;    /* The model's estimate. */
    double points; /* The round's mean points, played alone and for points; NAN for an aimed card. */
} WeighedMove;

typedef struct {
    const Game *game; /* Borrowed. */
    int count;
    WeighedMove moves[MAX_SEATS]; /* The best first. */
} Counsel;

/* A question must be due. */
void counsel_weigh(Counsel *counsel, const Game *game);

/* `names` is as for table_view_print. */
void counsel_print(FILE *out, const Counsel *counsel, const Words *names);
cJSON *counsel_to_json(const Counsel *counsel);

#endif
