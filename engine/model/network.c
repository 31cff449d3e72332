#include "engine/model/network.h"

typedef float Lanes __attribute__((vector_size(16), aligned(4), may_alias));

static float dot(const float *left, const float *right, size_t length) {
    Lanes sums = {0};
    for (size_t block = 0; block < length; block += MATRIX_COLUMN_STEP) {
#pragma GCC unroll 8
        for (size_t start = 0; start < MATRIX_COLUMN_STEP; start += 4)
            sums += *(const Lanes *)(left + block + start) * *(const Lanes *)(right + block + start);
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

void network_run(const Network *network, size_t rows, float *const values[], float *outputs) {
    Vectors vectors = matrix_widest_vectors();
    for (size_t layer = 0; layer < network->layers; layer++) {
        const float *bias = network->weights + network_offset(network, layer);
        Product product = {.left = values[layer],
                           .row_stride = network->width[layer],
                           .depth_stride = 1,
                           .right = bias + network->width[layer + 1],
                           .bias = bias,
                           .out = values[layer + 1],
                           .rows = rows,
                           .depth = network->width[layer],
                           .columns = network->width[layer + 1],
                           .rectify = true};
        matrix_multiply(&product, vectors);
    }
    size_t width = network->width[network->layers];
    const float *weights = network->weights + network_offset(network, network->layers);
    for (size_t row = 0; row < rows; row++)
        for (size_t output = 0; output < network->outputs; output++)
            *outputs++ = dot(values[network->layers] + row * width, weights + output * width, width);
}
