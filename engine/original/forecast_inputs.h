/* What the first game's forecaster sees of a position. Any change here needs `make train`. */
#ifndef FLIP7_ORIGINAL_FORECAST_INPUTS_H
#define FLIP7_ORIGINAL_FORECAST_INPUTS_H

#include "engine/original/features.h"

/* Above 0 if a Second Chance makes the seat hit, and if it gives action cards to the first seat offered. */
enum { HABIT_TRUST = HABIT_OWN, HABIT_AIM };

enum {
    HAND_IS_ACTIVE,
    HAND_POINTS,
    HAND_HAS_SECOND_CHANCE,
    HAND_HAS_X2,
    HAND_NUMBERS,
    HAND_REPEAT_CHANCE,
    HAND_MEAN_GAIN,
    HAND_DRAWS_NOW,
    HAND_DRAWS_OWED,
    HAND_EDGE,
    HAND_SHARPNESS,
    HAND_FAIR_SHARE,
    HAND_SEATS_ACTIVE,
    HAND_IS_REVISED,
    HAND_IS_DEALING,
    HAND_SET_ASIDE,
    HAND_PILE_SMALLNESS,
    HAND_MEAN_NUMBER,
    HAND_INPUTS,
};

enum {
    PLAN_STOPS_BY_POINTS,
    PLAN_STOPS_BY_LOSS,
    PLAN_IS_FIRST_OFFERED,
    PLAN_IS_LEADING_TARGET,
    PLAN_HAS_MOST_TO_GAIN,
    PLAN_IS_WORST_THREAT,
    PLAN_ACTORS_AIM,
    PLAN_ACTOR_IGNORES_POINTS,
    PLAN_ACTORS_DARING,
    PLAN_INPUTS,
};

/* An early row is the hand, the plan and the habits. A late one is the champion's, the plan, the habits and
 * those of the strongest rival. */
enum { EARLY_INPUTS = HAND_INPUTS + PLAN_INPUTS + HABIT_INPUTS };
enum { LATE_INPUTS = INPUTS + PLAN_INPUTS + 2 * HABIT_INPUTS };

/* As `note_move` in engine/model/analysis.h. */
void forecast_inputs_note(Habits *habits, const Game *before, Move move);

/* Writes a row of that stage's inputs for each seat, for a game that has a race and needs a card. */
void forecast_inputs_write(const Game *game, const Habits *habits, Stage stage, Prior *prior, float *rows);

#endif
