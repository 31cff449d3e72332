/* The model at work. Positions wait in a batch and go through the network together, which is faster, and
 * gives each the very chances that it would get alone. */
#ifndef FLIP7_MODEL_BATCH_H
#define FLIP7_MODEL_BATCH_H

#include "engine/model/analysis.h"

enum { BATCH_ROWS = 48 };

typedef struct {
    const Network *network;
    int marked; /* See `describe` in analysis.h. */
} Model;

/* The trained model that ships for this game's edition. */
static inline Model model_champion(const Game *game) {
    return (Model){game_analysis(game)->champion, NO_SEAT};
}

typedef struct {
    const Model *model;
    size_t rows, positions;
    Prior priors[BATCH_ROWS / 2];
    double *chances[BATCH_ROWS / 2];
    float inputs[BATCH_ROWS * NETWORK_MAX_WIDTH];
} Batch;

void batch_start(Batch *batch, const Model *model);

/* `chances` gets one for each seat, by the time batch_finish returns. `game` is not kept. */
void batch_add(Batch *batch, const Game *game, double *chances);
void batch_finish(Batch *batch);

/* The same for one position. */
void batch_of_one(const Model *model, const Game *game, double *chances);

/* The last step: from a position's prior and the network's output for each seat, to chances. */
void batch_softmax(const Prior *prior, const float *outputs, double *chances);

#endif
