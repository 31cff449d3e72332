#include "bots/trainer/learner.h"

void learner_forward(Learner *learner) {
    float *values[NETWORK_MAX_LAYERS + 1];
    for (size_t layer = 0; layer <= NETWORK_MAX_LAYERS; layer++)
        values[layer] = learner->values[layer];
    network_run(&learner->network, learner->rows, values, learner->outputs);
}

static void back_through_outputs(Learner *learner, float *slopes) {
    const Network *network = &learner->network;
    size_t width = network->width[network->layers];
    size_t offset = network_offset(network, network->layers);
    matrix_transposed_product(learner->outputs, learner->values[network->layers], learner->gradient + offset,
                              network->outputs, learner->rows, width);
    matrix_product(learner->outputs, network->weights + offset, slopes, learner->rows, network->outputs,
                   width);
}

static void silence_idle_units(const float *restrict values, size_t count, float *restrict slopes) {
    for (size_t index = 0; index < count; index++) {
        float slope = slopes[index];
        slopes[index] = values[index] > 0 ? slope : 0;
    }
}

/* From the slopes against a layer's results, finds its gradient and the slopes against its inputs. */
static void back_through_layer(Learner *learner, size_t layer, float *slopes, float *below) {
    static const float one = 1;
    size_t rows = learner->rows;
    size_t ins = learner->network.width[layer];
    size_t outs = learner->network.width[layer + 1];
    size_t offset = network_offset(&learner->network, layer);
    float *gradient = learner->gradient + offset;
    silence_idle_units(learner->values[layer + 1], rows * outs, slopes);
    Product biases = {
        .left = &one, .right = slopes, .out = gradient, .rows = 1, .depth = rows, .columns = outs};
    matrix_multiply(&biases, matrix_widest_vectors());
    matrix_transposed_product(learner->values[layer], slopes, gradient + outs, ins, rows, outs);
    if (layer == 0)
        return;
    const float *weights = learner->network.weights + offset + outs;
    for (size_t in = 0; in < ins; in++)
        for (size_t out = 0; out < outs; out++)
            learner->transposed[out * ins + in] = weights[in * outs + out];
    matrix_product(slopes, learner->transposed, below, rows, outs, ins);
}

void learner_backward(Learner *learner) {
    size_t layers = learner->network.layers;
    back_through_outputs(learner, learner->slopes[layers % 2]);
    for (size_t layer = layers; layer-- > 0;)
        back_through_layer(learner, layer, learner->slopes[(layer + 1) % 2], learner->slopes[layer % 2]);
}
