/* A family of rule-of-thumb bots, like those that people write. The forecaster learns by watching them, and
 * the study of `compare` draws its pairs from them. */
#ifndef FLIP7_TRAINER_STYLE_H
#define FLIP7_TRAINER_STYLE_H

#include "bots/strategy/strategy.h"
#include "engine/game/rng.h"
#include "engine/model/analysis.h"

typedef enum { HITS_BY_POINTS, HITS_BY_CARDS, HITS_BY_RISK, HITS_BY_GAIN, HITS_LIKE_RACER } HitRule;

typedef struct {
    HitRule hits;
    AimRule aims;
    int limit;                 /* Where it stays: at so many points, numbers, or percent of a bust. */
    Temper temper;             /* HITS_BY_GAIN uses only the margin. */
    bool trusts_second_chance; /* It always hits while it holds one. */
    bool banks;                /* It stays once it leads at the target. */
    bool chases;               /* It hits while a rival leads at the target. */
    int slips;                 /* How many of a million answers are random. */
} Style;

/* `rand` is as a question's. */
Move style_move(const Style *style, const Game *game, int64_t rand);

/* A table of random styles. Often they are two versions of one bot, as in a comparison. */
void styles_pick(Style *styles, int seats, Rng *rng);

#endif
