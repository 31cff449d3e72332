/* What a seat's moves so far in one game show of how it plays. The forecaster predicts better for knowing
 * whether a bot stays at a fixed score, counts cards, or gambles when it is behind. */
#ifndef FLIP7_MODEL_HABITS_H
#define FLIP7_MODEL_HABITS_H

#include "engine/original/cards.h"

enum {
    HABIT_POINTS,
    HABIT_POINTS_OVERLAP,
    HABIT_IGNORES_POINTS,
    HABIT_LOSS,
    HABIT_LOSS_OVERLAP,
    HABIT_DARING,
    HABIT_TRUST,
    HABIT_AIM,
    HABIT_INPUTS,
};

/* Where a seat stops, by one measure of its hand that grows as it draws. Both are distances from a hand at
 * which anybody would hit, or stay, so that zero means nothing has been seen. */
typedef struct {
    float boldest_hit, meekest_stay;
} Limit;

/* Zero at the start of a game. */
typedef struct {
    Limit by_points, by_loss; /* The loss is the points that one more card costs on average. */
    float daring; /* Above 0 if it takes poor bets when behind, and refuses good ones when ahead. */
    float trust;  /* Above 0 if a Second Chance makes it hit. */
    float aim;    /* Above 0 if it gives action cards to the first seat offered. */
    float inputs[HABIT_INPUTS]; /* The above, scaled for a network. Moves are rarer than draws that need them.
                                 */
} Habits;

/* Learns from the actor's move. */
void habits_note(Habits *habits, const Game *before, Move move);

/* A guess at where the seat stops, and how far that may be off. */
typedef struct {
    float at, doubt;
} Threshold;

Threshold habits_points_threshold(const Habits *habits);
Threshold habits_loss_threshold(const Habits *habits);

#endif
