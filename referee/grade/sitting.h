/* One bot's turn to be graded. It has a worker to itself, with fresh processes of the house bots, so nothing
 * that another bot does can reach it. Every bot is told the same game numbers, in the same order. */
#ifndef FLIP7_GRADE_SITTING_H
#define FLIP7_GRADE_SITTING_H

#include "referee/grade/positions.h"
#include "referee/results/game_set.h"
#include "referee/roster/field.h"

/* In the results, game number B * GAMES_APART + D is bot B's game on deal D. */
enum { GAMES_APART = 1000000 };

typedef struct {
    const Field *field;
    const Settings *settings; /* `games` is for each bot. */
    int bot;
    int opponents; /* The field's first so many fill the other seats. With none it plays no games. */
    const GameSet *played;
    const Positions *positions; /* NULL if it is asked none. */
    double budget, spent;       /* In seconds. A budget of 0 is none. */
} Sitting;

/* A worker's reports are lines, each after one of these letters. */
enum {
    SITTING_GAME = 'G', /* A line of the results. */
    SITTING_NOTE =
        'N', /* The last: an object with `answers`, `cannot_start` or `ran_out`, where they apply. */
    SITTING_TROUBLE = 'T', /* Instead of that: why the games cannot go on, through no fault of the bot. */
};

/* A GuardedWork, taking a Sitting. */
int sitting_run(void *sitting);

static inline int graded_seat(int64_t deal, int seats) {
    return (int)(deal % seats);
}

#endif
