/* The kinds of mistake that a review adds up: what went wrong, and how the scores stood. */
#ifndef FLIP7_TEACH_HABIT_H
#define FLIP7_TEACH_HABIT_H

#include "engine/game/game.h"

typedef enum {
    MISSTEP_STAY,
    MISSTEP_HIT,
    MISSTEP_FREEZE,
    MISSTEP_FLIP_THREE,
    MISSTEP_SECOND_CHANCE,
    MISSTEPS
} Misstep;

typedef enum { SITUATION_BEHIND, SITUATION_CLOSE, SITUATION_AHEAD, SITUATION_ENDGAME, SITUATIONS } Situation;

typedef struct {
    Misstep misstep;
    Situation situation;
} Habit;

typedef struct {
    const char *key, *words;
} HabitName;

extern const HabitName MISSTEP_NAMES[MISSTEPS];
extern const HabitName SITUATION_NAMES[SITUATIONS];

/* The habit that any answer but `best` would show, in the seat that is asked. */
Habit habit_at_risk(const Game *game, Move best);

#endif
