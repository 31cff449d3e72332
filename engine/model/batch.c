#include "engine/model/batch.h"

#include <math.h>

/* Stands in for exp(-distance), whose last bits differ between C libraries. The error is under 0.1% up to a
 * distance of 5, and the result stays above 0, so a hopeless seat still prefers its least bad move. */
static inline double decay(double distance) {
    double step = (distance < 500 ? distance : 500) / 64;
    double growth = 1 + step * (1 + step * (0.5 + step * (1.0 / 6)));
#pragma GCC unroll 6
    for (int squaring = 0; squaring < 6; squaring++)
        growth *= growth;
    return 1 / growth;
}

void batch_softmax(const Prior *prior, const float *outputs, double *chances) {
    double highest = -INFINITY;
    for (int seat = 0; seat < prior->seats; seat++) {
        double outlook = (double)prior->outlook[seat] + POINTS_PER_OUTPUT * (double)outputs[seat];
        chances[seat] = (prior->forfeited >> seat) & 1U ? -INFINITY : outlook;
        highest = chances[seat] > highest ? chances[seat] : highest;
    }
    double sum = 0;
    for (int seat = 0; seat < prior->seats; seat++) {
        chances[seat] =
            (prior->forfeited >> seat) & 1U ? 0 : decay((highest - chances[seat]) / prior->spread);
        sum += chances[seat];
    }
    for (int seat = 0; seat < prior->seats; seat++)
        chances[seat] /= sum;
}

void batch_start(Batch *batch, const Model *model) {
    batch->model = model;
    batch->rows = batch->positions = 0;
}

void batch_add(Batch *batch, const Game *game, double *chances) {
    const Analysis *analysis = game_analysis(game);
    Game settled;
    if (game->need == NEED_TARGET && analysis->settles_by_aim) {
        for (settled = *game; settled.need == NEED_TARGET;)
            game_move(&settled, analysis->aim(&settled, AIMS_LIKE_RACER), NULL);
        game = &settled;
    }
    if (!game_has_race(game)) {
        int winner = game_winner(game);
        for (int seat = 0; seat < game->seats; seat++)
            chances[seat] = seat == winner;
        return;
    }
    if (batch->rows + game->seats > BATCH_ROWS)
        batch_finish(batch);
    analysis->describe(game, batch->model->marked, &batch->priors[batch->positions],
                       batch->inputs + batch->rows * analysis->inputs);
    batch->chances[batch->positions++] = chances;
    batch->rows += game->seats;
}

void batch_finish(Batch *batch) {
    _Alignas(64) float hidden[2][BATCH_ROWS * NETWORK_MAX_WIDTH];
    float *const values[NETWORK_MAX_LAYERS + 1] = {batch->inputs, hidden[0], hidden[1], hidden[0]};
    float outputs[BATCH_ROWS];
    network_run(batch->model->network, batch->rows, values, outputs);
    const float *next = outputs;
    for (size_t position = 0; position < batch->positions; position++) {
        batch_softmax(&batch->priors[position], next, batch->chances[position]);
        next += batch->priors[position].seats;
    }
    batch->rows = batch->positions = 0;
}

void batch_of_one(const Model *model, const Game *game, double *chances) {
    Batch batch;
    batch_start(&batch, model);
    batch_add(&batch, game, chances);
    batch_finish(&batch);
}
