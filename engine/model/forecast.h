/* The chances after every card that could be drawn next, from one pass through a network.
 *
 * It corrects the same formula as the champion, but has weights of its own, for two reasons. Luck is measured
 * best by the chances under the play that really follows, and most bots neither chase nor gang up as the
 * champion does. And trying each card in turn would cost many times more than the game itself.
 *
 * Each card is described by a few traits. The network says what each trait is worth to each seat. */
#ifndef FLIP7_MODEL_FORECAST_H
#define FLIP7_MODEL_FORECAST_H

#include "engine/model/analysis.h"

typedef struct {
    _Alignas(64) float after[MAX_SEATS][TRAIT_COLUMNS];
    double mean[MAX_SEATS]; /* Over the pile. */
} Forecast;

Stage forecast_stage(const Game *game);

/* The game must have a race and need a card. `habits` has one for each seat. */
void forecast_draw(const Forecaster *forecaster, const Game *game, const Habits *habits, Forecast *forecast);

/* The mean alone, by the edition's own forecaster, with nothing known of anybody's habits. */
void forecast_chances(const Game *game, double chances[MAX_SEATS]);

#endif
