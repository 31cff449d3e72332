/* Making, widening, rounding and printing networks. */
#ifndef FLIP7_TRAINER_WEIGHTS_H
#define FLIP7_TRAINER_WEIGHTS_H

#include "engine/game/rng.h"
#include "engine/model/analysis.h"

#include <stdio.h>

/* Fills a network whose shape is set. Its output starts at zero, which leaves the closed form. */
void weights_randomize(Network *network, const Analysis *analysis, Rng *rng);

/* Makes `wide`, whose shape is set, compute just what `narrow` does, with fresh units to spare. */
void weights_widen(Network *wide, const Network *narrow, const Analysis *analysis, Rng *rng);

/* Rounds each weight to a multiple of `grain`, which is a power of 2. */
void weights_round(Network *network, float grain);

/* Prints the network exactly, as the body of a C initializer. */
void weights_print(const Network *network, FILE *file);

#endif
