/* How much the cards helped each seat, in wins. A draw's luck is the seat's chance to win once that card is
 * drawn, less the mean of the same over the pile. So it averages 0, however wrong the chances are. The
 * seats' luck sums to 0, and a seat has none after it has forfeited. */
#ifndef FLIP7_MODEL_LUCK_H
#define FLIP7_MODEL_LUCK_H

#include "engine/game/record.h"
#include "engine/model/habits.h"

/* Follows one game. Zero it at the start. */
typedef struct {
    double luck[MAX_SEATS]; /* So far. */
    Habits habits[MAX_SEATS];
} LuckMeter;

/* Give it every step of the game, moves included, with the position before that step. */
void luck_meter_add(LuckMeter *meter, const Game *before, Step step);

/* Sets luck[0] to luck[seats - 1] to the luck of the draws at offset `from` or later. The record must be
 * legal, but may stop anywhere. */
void luck_of_record(const Rules *rules, int seats, const char *record, size_t length, size_t from,
                    double *luck);

/* The sum over some seats, a bit for each. */
static inline double sum_over_seats(const double *values, uint32_t seats) {
    double sum = 0;
    for (; seats; seats &= seats - 1)
        sum += values[__builtin_ctz(seats)];
    return sum;
}

#endif
