/* Whether the chances that the model gives come true, in games among champions. */
#ifndef FLIP7_TRAINER_CALIBRATION_H
#define FLIP7_TRAINER_CALIBRATION_H

#include "bots/trainer/arena.h"

/* Band b holds the chances nearest to b tenths. */
enum { BANDS = 11 };

/* Sums over every seat at every question. */
typedef struct {
    double calls, predicted, won;
} Band;

/* Plays to 200, under each rule set in turn, and adds to `bands`. */
void calibration_play(const Edition *edition, int seats, int games, Band bands[BANDS], Rng *rng);

#endif
