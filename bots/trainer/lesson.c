#include "bots/trainer/lesson.h"

#include "engine/model/batch.h"
#include "engine/model/forecast.h"

/* How much each of a seat's outputs counts towards its correction. */
typedef float Loadings[MOST_TRAITS];

static void read_traits(const Traits *traits, Card card, int seat, size_t count, Loadings loadings) {
    for (size_t trait = 0; trait < count; trait++)
        loadings[trait] = trait < traits->shared_count ? traits->shared[trait][card] : 0;
    for (size_t own = 0; own < traits->own_count; own++)
        loadings[traits->first_own + own] += traits->own[seat][own][card];
}

static void describe(const Sample *sample, size_t count, Prior *prior, float *rows, Loadings *loadings) {
    const Game *game = &sample->game;
    if (sample->card == CARD_NONE) {
        game_analysis(game)->describe(game, sample->marked, prior, rows);
        for (int seat = 0; seat < game->seats; seat++)
            loadings[seat][0] = 1;
        return;
    }
    Traits traits;
    game_analysis(game)->describe_draw(game, sample->habits, forecast_stage(game), prior, rows, &traits);
    for (int seat = 0; seat < game->seats; seat++)
        read_traits(&traits, sample->card, seat, count, loadings[seat]);
}

/* Replaces the sample's outputs with the loss's slopes against them. Returns the squared error. */
static double mark(const Sample *sample, const Prior *prior, Loadings *loadings, size_t count,
                   float *outputs) {
    float corrections[MAX_SEATS] = {0};
    double chances[MAX_SEATS];
    for (int seat = 0; seat < prior->seats; seat++)
        for (size_t output = 0; output < count; output++)
            corrections[seat] += loadings[seat][output] * outputs[seat * count + output];
    batch_softmax(prior, corrections, chances);
    double squares = 0;
    for (int seat = 0; seat < prior->seats; seat++) {
        double error = chances[seat] - sample->target[seat];
        squares += error * error;
        for (size_t output = 0; output < count; output++)
            *outputs++ = loadings[seat][output] * (float)error * POINTS_PER_OUTPUT / prior->spread;
    }
    return squares;
}

double lesson_study(Learner *learner, const Sample *const *samples, size_t count) {
    Prior priors[LESSON_ROWS / 2];
    Loadings loadings[LESSON_ROWS] = {0};
    size_t outputs = learner->network.outputs;
    learner->rows = 0;
    for (size_t index = 0; index < count; index++) {
        describe(samples[index], outputs, &priors[index],
                 learner->values[0] + learner->rows * learner->network.width[0], loadings + learner->rows);
        learner->rows += samples[index]->game.seats;
    }
    learner_forward(learner);
    double squares = 0;
    for (size_t index = 0, row = 0; index < count; row += samples[index++]->game.seats)
        squares +=
            mark(samples[index], &priors[index], loadings + row, outputs, learner->outputs + row * outputs);
    learner_backward(learner);
    return squares;
}
