/* Making, widening and printing networks. */
#ifndef FLIP7_TRAINER_WEIGHTS_H
#define FLIP7_TRAINER_WEIGHTS_H

#include "engine/model/network.h"
#include "engine/game/rng.h"

#include <stdio.h>

/* Fills a network whose shape is set. Its output starts at zero, which leaves the closed form. */
void weights_randomize(Network *network, Rng *rng);

/* Makes `wide`, whose shape is set, compute just what `narrow` does, with fresh units to spare. */
void weights_widen(Network *wide, const Network *narrow, Rng *rng);

/* Prints the network exactly, as the body of a C initializer. */
void weights_print(const Network *network, FILE *file);

#endif
