/* Each card that could be drawn next, described by what it would do to the hand that draws it. */
#ifndef FLIP7_ORIGINAL_TRAITS_H
#define FLIP7_ORIGINAL_TRAITS_H

#include "engine/original/forecast_inputs.h"

enum {
    TRAIT_ANY,
    TRAIT_BUSTS,
    TRAIT_IS_SAVED,
    TRAIT_POINTS,
    TRAIT_MODIFIER,
    TRAIT_FREEZE,
    TRAIT_FLIP_THREE,
    TRAIT_SECOND_CHANCE,
    TRAIT_GAIN_LEFT, /* The mean points from one card more, if that is above 0. */
    TRAIT_LOSS_LEFT, /* And the mean loss, if the seat's habit is to draw it all the same. */
    TRAIT_SPARES,    /* Each seat's own: the card would have busted it, and the pile now has one fewer. */
    EARLY_TRAITS,
    TRAIT_STOPS_BY_POINTS = EARLY_TRAITS, /* From 0 to 1: whether its habit is to stay on the new hand. */
    TRAIT_STOPS_BY_LOSS,
    TRAIT_RISK, /* That one card more would bust it. */
    TRAIT_REACHES_TARGET,
    TRAIT_LEADS,
    TRAIT_LEADS_AT_TARGET,
    TRAIT_MARGIN,        /* Over the best rival. */
    TRAIT_FINAL_MARGIN,  /* The same, if it reaches the target. */
    TRAIT_STOPS_IN_TIME, /* It leads at the target, and stops by points. */
    TRAIT_FLIPS_7,
    LATE_TRAITS,
};

/* Fills that stage's rows. `habits` are the actor's. */
void traits_write(const Game *game, const Habits *habits, Stage stage, Traits *traits);

#endif
