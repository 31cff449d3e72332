/* Backpropagation: from how a loss depends on a network's outputs, to how it depends on the weights. */
#ifndef FLIP7_TRAINER_LEARNER_H
#define FLIP7_TRAINER_LEARNER_H

#include "engine/model/analysis.h"

enum { LESSON_ROWS = 1024 };

/* A few megabytes. Fill `values[0]` with `rows` rows of inputs, and call learner_forward. Then replace each
 * of `outputs` with the loss's slope against it, and call learner_backward. */
typedef struct {
    Network network;
    _Alignas(64) float gradient[NETWORK_MAX_WEIGHTS];
    float values[NETWORK_MAX_LAYERS + 1][LESSON_ROWS * NETWORK_MAX_WIDTH];
    float outputs[LESSON_ROWS * MOST_TRAITS];
    float slopes[2][LESSON_ROWS * NETWORK_MAX_WIDTH];
    float transposed[NETWORK_MAX_WIDTH * NETWORK_MAX_WIDTH];
    size_t rows;
} Learner;

void learner_forward(Learner *learner);

/* Sets `gradient`. */
void learner_backward(Learner *learner);

#endif
