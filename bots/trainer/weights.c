#include "bots/trainer/weights.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* Self-play never sets these inputs, so their weights start at zero: they must mean nothing afterwards. */
static bool is_mark(const Analysis *analysis, size_t layer, size_t input) {
    return layer == 0 && (input == analysis->marks[0] || input == analysis->marks[1]);
}

void weights_randomize(Network *network, const Analysis *analysis, Rng *rng) {
    assert(network_size(network) <= NETWORK_MAX_WEIGHTS);
    memset(network->weights, 0, sizeof network->weights);
    for (size_t layer = 0; layer < network->layers; layer++) {
        size_t ins = network->width[layer];
        size_t outs = network->width[layer + 1];
        float *weights = network->weights + network_offset(network, layer) + outs;
        double reach = sqrt(3.0 / (double)ins);
        for (size_t index = 0; index < ins * outs; index++)
            weights[index] =
                is_mark(analysis, layer, index / outs) ? 0 : (float)(reach * (2 * rng_unit(rng) - 1));
    }
}

void weights_widen(Network *wide, const Network *narrow, const Analysis *analysis, Rng *rng) {
    assert(wide->layers == narrow->layers && wide->outputs == 1 && narrow->outputs == 1);
    weights_randomize(wide, analysis, rng);
    for (size_t layer = 0; layer < wide->layers; layer++) {
        size_t outs = narrow->width[layer + 1];
        const float *from = narrow->weights + network_offset(narrow, layer);
        float *to = wide->weights + network_offset(wide, layer);
        for (size_t row = 0; row <= wide->width[layer]; row++, to += wide->width[layer + 1])
            for (size_t unit = 0; unit < outs; unit++)
                to[unit] = row <= narrow->width[layer] ? from[row * outs + unit] : 0;
    }
    memcpy(wide->weights + network_offset(wide, wide->layers),
           narrow->weights + network_offset(narrow, narrow->layers),
           narrow->width[narrow->layers] * sizeof(float));
}

void weights_round(Network *network, float grain) {
    for (size_t index = 0; index < network_size(network); index++)
        network->weights[index] = roundf(network->weights[index] / grain) * grain;
}

void weights_print(const Network *network, FILE *file) {
    enum { PER_LINE = 16 };
    fprintf(file, "%zu, %zu, {", network->layers, network->outputs);
    for (size_t layer = 0; layer <= network->layers; layer++)
        fprintf(file, "%zu,", network->width[layer]);
    fputs("}, {\n", file);
    for (size_t index = 0; index < network_size(network); index++)
        fprintf(file, "%.8eF,%s", network->weights[index], (index + 1) % PER_LINE ? "" : "\n");
    fputs("}\n", file);
}
