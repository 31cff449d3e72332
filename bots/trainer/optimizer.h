/* Turns gradients into steps: Muon for the hidden layers, which fits this network markedly faster than Adam
 * does, and Adam for the outputs. */
#ifndef FLIP7_TRAINER_OPTIMIZER_H
#define FLIP7_TRAINER_OPTIMIZER_H

#include "engine/model/network.h"

/* Start from all zeros. */
typedef struct {
    _Alignas(64) float mean[NETWORK_MAX_WEIGHTS];
    float mean_square[NETWORK_MAX_WEIGHTS];
    float step[2][(1 + NETWORK_MAX_WIDTH) * NETWORK_MAX_WIDTH];
    float square[2][NETWORK_MAX_WIDTH * NETWORK_MAX_WIDTH];
    float square_weight; /* How far `mean_square` has warmed up from zero. */
} Optimizer;

void optimizer_step(Optimizer *optimizer, const float *gradient, float rate, Network *network);

#endif
