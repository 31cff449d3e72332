/* Who sits at each block's table. It depends on the seed, the seats and the bots, and never on how many games
 * are played, so any run can be extended or split. */
#ifndef FLIP7_TOURNAMENT_SCHEDULE_SEATING_H
#define FLIP7_TOURNAMENT_SCHEDULE_SEATING_H

#include "referee/tournament/schedule/table_cycle.h"

/* It points into itself, so it must stay where seating_init put it. */
typedef struct {
    Keys keys;
    int seats;    /* Those that the members fill. */
    int *members; /* The gauntlet's bots, and then the others. */
    int member_count;
    TableCycle tables;
} Seating;

/* The members are the bots from `first` up to `end`. `in_gauntlet` has a flag for each bot, or is NULL. */
void seating_init(Seating *seating, const char *seed, int seats, int first, int end, const bool *in_gauntlet);

/* Writes the members that sit in a block, in no fair order yet. */
void seating_fill(Seating *seating, int64_t block, int *bots);

/* Puts a block's whole table in its seeded order. */
void seating_shuffle(const Seating *seating, int64_t block, int *bots, int seats);
void seating_free(Seating *seating);

#endif
