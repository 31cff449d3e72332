#include "bots/trainer/optimizer.h"

#include <math.h>

static const float WEIGHT_DECAY = 0.005F;

/* Keeps an idle weight's averages from fading into subnormal numbers, which are slow. */
static const float TRICKLE = 1e-12F;

/* Brings every singular value of step[0], which must be at most 1, to near 1, so that a rare direction is
 * learnt as fast as a common one. Each Newton-Schulz round applies one odd polynomial to them all. */
static const float *orthogonalize(Optimizer *optimizer, size_t rows, size_t columns) {
    enum { ROUNDS = 5 };
    float *square = optimizer->square[0];
    float *factor = optimizer->square[1];
    for (size_t round = 0; round < ROUNDS; round++) {
        const float *step = optimizer->step[round % 2];
        matrix_transposed_product(step, step, square, columns, rows, columns);
        matrix_product(square, square, factor, columns, columns, columns);
        for (size_t index = 0; index < columns * columns; index++)
            factor[index] = 2.0315F * factor[index] - 4.775F * square[index];
        for (size_t column = 0; column < columns; column++)
            factor[column * columns + column] += 3.4445F;
        matrix_product(step, factor, optimizer->step[(round + 1) % 2], rows, columns, columns);
    }
    return optimizer->step[ROUNDS % 2];
}

static void step_layer(Optimizer *optimizer, const float *gradient, float rate, Network *network,
                       size_t layer) {
    size_t rows = 1 + network->width[layer];
    size_t columns = network->width[layer + 1];
    size_t offset = network_offset(network, layer);
    float *mean = optimizer->mean + offset;
    float *weights = network->weights + offset;
    float *ahead = optimizer->step[0];
    float squares = 0;
    for (size_t index = 0; index < rows * columns; index++) {
        mean[index] += 0.05F * (gradient[offset + index] + TRICKLE - mean[index]);
        ahead[index] = mean[index] + 0.05F * (gradient[offset + index] - mean[index]);
        squares += ahead[index] * ahead[index];
    }
    float shrink = 1 / (sqrtf(squares) + 1e-4F);
    for (size_t index = 0; index < rows * columns; index++)
        ahead[index] *= shrink;
    const float *step = orthogonalize(optimizer, rows, columns);
    float stride = 0.2F * sqrtf((float)rows);
    for (size_t index = 0; index < rows * columns; index++)
        weights[index] -= rate * (stride * step[index] + WEIGHT_DECAY * weights[index]);
}

static void step_outputs(Optimizer *optimizer, const float *gradient, float rate, Network *network) {
    optimizer->square_weight += 0.002F * (1 - optimizer->square_weight);
    float scaled_rate = rate * sqrtf(optimizer->square_weight);
    size_t size = network_size(network);
    for (size_t index = network_offset(network, network->layers); index < size; index++) {
        float slope = gradient[index] + TRICKLE;
        optimizer->mean[index] += 0.1F * (slope - optimizer->mean[index]);
        optimizer->mean_square[index] += 0.002F * (slope * slope - optimizer->mean_square[index]);
        network->weights[index] -=
            scaled_rate * optimizer->mean[index] / (sqrtf(optimizer->mean_square[index]) + 1e-6F);
    }
}

void optimizer_step(Optimizer *optimizer, const float *gradient, float rate, Network *network) {
    for (size_t layer = 0; layer < network->layers; layer++)
        step_layer(optimizer, gradient, rate, network, layer);
    step_outputs(optimizer, gradient, rate, network);
}
