/* Who sits at each block's table. It depends on the seed, the seats and the bots, and never on how many games
 * are played, so any run can be extended or split. */
#ifndef FLIP7_TOURNAMENT_SCHEDULE_SEATING_H
#define FLIP7_TOURNAMENT_SCHEDULE_SEATING_H

#include "referee/tournament/schedule/dealing.h"

/* An endless, fair sequence of tables, each a set of different bots. In every prefix the bots' counts stay
 * within a table's size of each other (in a gauntlet, within each of its two groups).
 *
 * A small field cycles through every combination of bots. Picture the bots on a ring, and shift a table by
 * moving each of its bots one place on: {0,1,3} becomes {1,2,4}. Shifting until the table comes back visits
 * its orbit, in which every bot sits equally often. So the cycle plays one whole orbit after another, in a
 * seeded order, and is balanced at the end of each.
 *
 * A large field has too many combinations. It is shuffled and cut into tables again and again, and the bots
 * left over from one shuffle start the next. */

typedef struct {
    int first, count; /* Its places among the cycle's bots. */
    int per_table;
    int stream; /* Keeps its shuffles apart from other groups'. */
    int64_t shuffled_round;
    int *shuffled;
} CycleGroup;

typedef struct {
    const Keys *keys;
    int size;
    CycleGroup groups[2]; /* The gauntlet, which may be empty, and the rest. */
    /* In a large field, some tables give the gauntlet one more seat, so that its bots meet each other too. */
    CycleGroup fuller_groups[2];
    int fuller_share; /* Of 65,536 tables. */
    uint64_t *tables; /* A small field's tables, as sets of places. */
    int length;       /* 0 for a large field. */
    double combinations;
} TableCycle;

/* It points into itself, so it must stay where seating_init put it. */
typedef struct {
    Keys keys;
    int seats; /* Those that the bots fill. */
    int *bots; /* The gauntlet's bots, and then the others. */
    int bot_count;
    TableCycle tables;
} Seating;

/* The bots are the bots from `first` up to `end`. `in_gauntlet` has a flag for each bot, or is NULL. */
void seating_init(Seating *seating, const char *seed, int seats, int first, int end, const bool *in_gauntlet);

/* Writes the bots that sit in a block, in no fair order yet. */
void seating_fill(Seating *seating, int64_t block, int *bots);

/* Puts a block's whole table in its seeded order. */
void seating_shuffle(const Seating *seating, int64_t block, int *bots, int seats);
void seating_free(Seating *seating);

#endif
