/* The chances after every card that could be drawn next, from one pass through a network.
 *
 * It shares the champion's closed form, but has weights of its own, for two reasons. Luck is measured best by
 * the chances under the play that really follows, and most bots neither chase nor gang up as the champion
 * does. And trying each card in turn would cost many times more than the game itself.
 *
 * Each card is described by a few traits. The network says what each trait is worth to each seat. */
#ifndef FLIP7_MODEL_FORECAST_H
#define FLIP7_MODEL_FORECAST_H

#include "engine/model/network.h"
#include "engine/original/traits.h"

typedef struct {
    Network networks[STAGES];
} Forecaster;

typedef struct {
    _Alignas(64) float after[MAX_SEATS][TRAIT_COLUMNS];
    double mean[MAX_SEATS]; /* Over the pile. */
} Forecast;

/* The trained weights that ship. */
extern const Forecaster FORECASTER;

/* The game must need a card, and have two or more seats that can win. `habits` has one for each seat. */
void forecast_draw(const Forecaster *forecaster, const Game *game, const Habits *habits, Forecast *forecast);

#endif
