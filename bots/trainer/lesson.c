#include "bots/trainer/lesson.h"

#include "engine/model/batch.h"
#include "engine/model/forecast.h"

_Static_assert((int)TRAITS <= (int)LESSON_MAX_OUTPUTS, "a lesson has room for a forecaster's outputs");

/* How much each output counts towards a seat's correction. Returns how many there are. */
static size_t weigh_outputs(const Sample *sample, float weights[TRAITS]) {
    weights[0] = 1;
    if (sample->card == CARD_NONE)
        return 1;
    Traits traits;
    forecast_traits(&sample->game, traits);
    for (size_t trait = 0; trait < TRAITS; trait++)
        weights[trait] = traits[trait][sample->card];
    return TRAITS;
}

/* Replaces the sample's outputs with the loss's slopes against them. Returns the squared error. */
static double mark(const Sample *sample, const Prior *prior, float *outputs) {
    float weights[TRAITS];
    float corrections[MAX_SEATS] = {0};
    double chances[MAX_SEATS];
    size_t count = weigh_outputs(sample, weights);
    for (int seat = 0; seat < prior->seats; seat++)
        for (size_t output = 0; output < count; output++)
            corrections[seat] += weights[output] * outputs[seat * count + output];
    batch_softmax(prior, corrections, chances);
    double squares = 0;
    for (int seat = 0; seat < prior->seats; seat++) {
        double error = chances[seat] - sample->target[seat];
        squares += error * error;
        for (size_t output = 0; output < count; output++)
            *outputs++ = weights[output] * (float)error * POINTS_PER_OUTPUT / prior->spread;
    }
    return squares;
}

double lesson_study(Learner *learner, const Sample *const *samples, size_t count) {
    Prior priors[LESSON_ROWS / 2];
    learner->rows = 0;
    for (size_t index = 0; index < count; index++) {
        const Sample *sample = samples[index];
        inputs_write(&sample->game, sample->marked, &priors[index],
                     learner->values[0] + learner->rows * INPUTS);
        learner->rows += sample->game.seats;
    }
    learner_forward(learner);
    double squares = 0;
    float *outputs = learner->outputs;
    for (size_t index = 0; index < count; index++) {
        squares += mark(samples[index], &priors[index], outputs);
        outputs += samples[index]->game.seats * learner->network.outputs;
    }
    learner_backward(learner);
    return squares;
}
