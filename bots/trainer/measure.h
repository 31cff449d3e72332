/* The measurements behind docs/champion.md. Each prints a table, and returns whether its targets were met. */
#ifndef FLIP7_TRAINER_MEASURE_H
#define FLIP7_TRAINER_MEASURE_H

#include "bots/trainer/arena.h"

bool measure_strength(Rng *rng);
bool measure_depth(Rng *rng);
bool measure_exploit(Rng *rng);
bool measure_luck(Rng *rng);

#endif
