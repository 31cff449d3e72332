#include "bots/trainer/lesson.h"

#include "engine/model/batch.h"
#include "engine/model/forecast.h"

_Static_assert((int)LATE_TRAITS <= (int)LESSON_MAX_OUTPUTS, "a lesson has room for a forecaster's outputs");

/* How much each output counts towards each seat's correction. */
static void weigh_outputs(const Sample *sample, size_t count, float weights[MAX_SEATS][LATE_TRAITS]) {
    const Game *game = &sample->game;
    for (int seat = 0; seat < game->seats; seat++)
        weights[seat][0] = 1;
    if (sample->card == CARD_NONE)
        return;
    Traits traits;
    traits_write(game, &sample->habits[game->actor], forecast_stage(game), traits);
    for (int seat = 0; seat < game->seats; seat++) {
        for (size_t trait = 0; trait < count; trait++)
            weights[seat][trait] = traits[trait][sample->card];
        weights[seat][TRAIT_SPARES] =
            (trait_spared_cards(game, seat) >> sample->card) & 1U ? trait_sparing(game) : 0;
    }
}

/* Replaces the sample's outputs with the loss's slopes against them. Returns the squared error. */
static double mark(const Sample *sample, const Prior *prior, size_t count, float *outputs) {
    float weights[MAX_SEATS][LATE_TRAITS] = {{0}};
    float corrections[MAX_SEATS] = {0};
    double chances[MAX_SEATS];
    weigh_outputs(sample, count, weights);
    for (int seat = 0; seat < prior->seats; seat++)
        for (size_t output = 0; output < count; output++)
            corrections[seat] += weights[seat][output] * outputs[seat * count + output];
    batch_softmax(prior, corrections, chances);
    double squares = 0;
    for (int seat = 0; seat < prior->seats; seat++) {
        double error = chances[seat] - sample->target[seat];
        squares += error * error;
        for (size_t output = 0; output < count; output++)
            *outputs++ = weights[seat][output] * (float)error * POINTS_PER_OUTPUT / prior->spread;
    }
    return squares;
}

double lesson_study(Learner *learner, const Sample *const *samples, size_t count) {
    Prior priors[LESSON_ROWS / 2];
    learner->rows = 0;
    for (size_t index = 0; index < count; index++) {
        const Sample *sample = samples[index];
        float *rows = learner->values[0] + learner->rows * learner->network.width[0];
        if (sample->card == CARD_NONE)
            features_write(&sample->game, sample->marked, &priors[index], rows);
        else
            forecast_inputs_write(&sample->game, sample->habits, forecast_stage(&sample->game),
                                  &priors[index], rows);
        learner->rows += sample->game.seats;
    }
    learner_forward(learner);
    double squares = 0;
    float *outputs = learner->outputs;
    for (size_t index = 0; index < count; index++) {
        squares += mark(samples[index], &priors[index], learner->network.outputs, outputs);
        outputs += samples[index]->game.seats * learner->network.outputs;
    }
    learner_backward(learner);
    return squares;
}
