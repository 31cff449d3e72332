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
    HABIT_OWN, /* This and the next are the edition's to set. */
    HABIT_INPUTS = HABIT_OWN + 2,
};

/* Where a seat stops, by one measure of its hand that grows as it draws. Both are distances from a hand at
 * which anybody would hit, or stay, so that zero means nothing has been seen. */
typedef struct {
    float boldest_hit, meekest_stay;
} Limit;

enum { HABIT_NOTES = 10 };

/* Zero at the start of a game. */
typedef struct {
    Limit by_points, by_loss; /* The loss is the points that one more card costs on average. */
    float daring; /* Above 0 if it takes poor bets when behind, and refuses good ones when ahead. */
    float notes[HABIT_NOTES];   /* The edition's own, such as whom the seat aims at. */
    float inputs[HABIT_INPUTS]; /* The above, scaled for a network. */
} Habits;

/* Whether anybody would hit on so few points, so that it shows nothing. */
bool habits_take_for_granted(Move move, int points);

/* Learns from the actor's hit or stay, on a hand of `points` for which a card has a mean `gain`. */
void habits_note_turn(Habits *habits, const Game *before, bool hits, int points, double gain);

/* Sets the inputs up to HABIT_OWN. This is done at each move, since moves are rarer than draws. */
void habits_update_inputs(Habits *habits);

/* A guess at where the seat stops, and how far that may be off. */
typedef struct {
    float at, doubt;
} Threshold;

Threshold habits_points_threshold(const Habits *habits);
Threshold habits_loss_threshold(const Habits *habits);

#endif
