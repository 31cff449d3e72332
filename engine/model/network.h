/* A small network: rectified layers, then linear outputs. A Network copies by assignment. */
#ifndef FLIP7_MODEL_NETWORK_H
#define FLIP7_MODEL_NETWORK_H

#include "engine/model/matrix.h"

enum { NETWORK_MAX_LAYERS = 3, NETWORK_MAX_WIDTH = 128, NETWORK_MAX_WEIGHTS = 32768 };

typedef struct {
    size_t layers; /* Hidden ones. */
    size_t outputs;
    size_t width[NETWORK_MAX_LAYERS + 1]; /* The inputs, then each layer: a multiple of MATRIX_COLUMN_STEP. */
    /* For each layer its biases, then a row of weights for each of its inputs; last, a row for each output.
     */
    _Alignas(64) float weights[NETWORK_MAX_WEIGHTS];
} Network;

/* Where a layer starts in `weights`. Layer `layers` is the output. */
static inline size_t network_offset(const Network *network, size_t layer) {
    size_t offset = 0;
    for (size_t below = 0; below < layer; below++)
        offset += (1 + network->width[below]) * network->width[below + 1];
    return offset;
}

static inline size_t network_size(const Network *network) {
    return network_offset(network, network->layers) + network->outputs * network->width[network->layers];
}

/* Runs `rows` rows of inputs from values[0], leaving each layer's results in the next of `values` (room for
 * rows x its width), and each row's outputs in `outputs`. */
void network_run(const Network *network, size_t rows, float *const values[], float *outputs);

#endif
