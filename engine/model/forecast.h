/* The chances after every card that could be drawn next, from one pass through a network.
 *
 * It shares the champion's inputs and closed form, but has weights of its own, for two reasons. Luck is
 * measured best by the chances under the play that really follows, and most bots neither chase nor gang up
 * as the champion does. And trying each card in turn would cost many times more than the game itself.
 *
 * Each card is described by a few traits. The network says what each trait is worth to each seat. */
#ifndef FLIP7_ANALYSIS_FORECAST_H
#define FLIP7_ANALYSIS_FORECAST_H

#include "engine/model/features.h"
#include "engine/model/network.h"

enum {
    TRAIT_ANY,
    TRAIT_BUSTS,
    TRAIT_IS_SAVED,
    TRAIT_NUMBER_POINTS,
    TRAIT_MODIFIER,
    TRAIT_MODIFIER_POINTS,
    TRAIT_FREEZE,
    TRAIT_FLIP_THREE,
    TRAIT_SECOND_CHANCE,
    TRAIT_FILLS_HAND, /* Rises from 0 to 1 as the hand nears the points at which most players stay. */
    TRAIT_REACHES_TARGET,
    TRAIT_LEADS,
    TRAIT_LEADS_AT_TARGET,
    TRAITS,
};

/* Tables have a column for each kind of card, and padding. */
enum { FORECAST_COLUMNS = MATRIX_COLUMN_STEP };
typedef float Traits[TRAITS][FORECAST_COLUMNS];

typedef struct {
    float after[MAX_SEATS][FORECAST_COLUMNS];
    double mean[MAX_SEATS]; /* Over the pile. */
} Forecast;

/* The trained weights that ship. */
extern const Network FORECASTER;

/* The game must need a card, and have two or more seats that can win. */
void forecast_draw(const Network *network, const Game *game, Forecast *forecast);

/* One of its steps, for the trainer. */
void forecast_traits(const Game *game, Traits traits);

#endif
