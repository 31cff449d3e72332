#include "engine/model/network.h"

typedef float Lanes __attribute__((vector_size(16), aligned(4), may_alias));

static inline float sum_lanes(Lanes sums) {
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

static float dot(const float *left, const float *right, size_t length) {
    Lanes sums = {0};
    for (size_t block = 0; block < length; block += MATRIX_COLUMN_STEP) {
#pragma GCC unroll 8
        for (size_t start = 0; start < MATRIX_COLUMN_STEP; start += 4)
            sums += *(const Lanes *)(left + block + start) * *(const Lanes *)(right + block + start);
    }
    return sum_lanes(sums);
}

/* The dots of four rows with one more. It gives the bits of four calls to dot, but sooner. */
static Lanes four_dots(const float *rows, const float *other, size_t length) {
    Lanes a = {0}, b = {0}, c = {0}, d = {0};
    for (size_t block = 0; block < length; block += MATRIX_COLUMN_STEP) {
#pragma GCC unroll 8
        for (size_t start = 0; start < MATRIX_COLUMN_STEP; start += 4) {
            const float *row = rows + block + start;
            Lanes factor = *(const Lanes *)(other + block + start);
            a += *(const Lanes *)row * factor;
            b += *(const Lanes *)(row + length) * factor;
            c += *(const Lanes *)(row + 2 * length) * factor;
            d += *(const Lanes *)(row + 3 * length) * factor;
        }
    }
    Lanes ab = (Lanes){a[0], b[0], a[1], b[1]} + (Lanes){a[2], b[2], a[3], b[3]};
    Lanes cd = (Lanes){c[0], d[0], c[1], d[1]} + (Lanes){c[2], d[2], c[3], d[3]};
    return (Lanes){ab[0], ab[1], cd[0], cd[1]} + (Lanes){ab[2], ab[3], cd[2], cd[3]};
}

static void find_outputs(const Network *network, size_t rows, const float *values, float *outputs) {
    size_t width = network->width[network->layers];
    size_t count = network->outputs;
    const float *weights = network->weights + network_offset(network, network->layers);
    for (size_t row = 0; row < rows; row++, values += width, outputs += count) {
        size_t output = 0;
        /* The last four may overlap those before. */
        for (; count >= 4 && output < count; output += 4) {
            size_t first = output + 4 <= count ? output : count - 4;
            *(Lanes *)(outputs + first) = four_dots(weights + first * width, values, width);
        }
        for (; output < count; output++)
            outputs[output] = dot(values, weights + output * width, width);
    }
}

WIDE_COPY static void find_outputs_wide(const Network *network, size_t rows, const float *values,
                                        float *outputs) {
    find_outputs(network, rows, values, outputs);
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
    (vectors >= VECTORS_AVX2 ? find_outputs_wide : find_outputs)(network, rows, values[network->layers],
                                                                 outputs);
}
