/* The measurements behind docs/methods/champion.md. Each prints a table, and returns whether its targets were
 * met. */
#ifndef FLIP7_TRAINER_MEASURE_H
#define FLIP7_TRAINER_MEASURE_H

#include "bots/trainer/arena.h"

/* How many games to play, of so many for the first game. The sequel's are dearer. */
static inline int measure_games(const Edition *edition, int games) {
    return edition == EDITIONS[0] ? games : games / 4;
}

bool measure_strength(const Edition *edition, Rng *rng);
bool measure_depth(const Edition *edition, Rng *rng);
bool measure_exploit(const Edition *edition, Rng *rng);
bool measure_luck(const Edition *edition, Rng *rng);

#endif
