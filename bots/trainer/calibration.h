/* Whether the chances that the model gives come true, in games among champions. */
#ifndef FLIP7_TRAINER_CALIBRATION_H
#define FLIP7_TRAINER_CALIBRATION_H

#include "engine/game/rng.h"

/* Band b holds the chances nearest to b tenths. */
enum { BANDS = 11 };

/* Sums over every seat at every question. */
typedef struct {
    double calls, predicted, won;
} Band;

/* Plays to 200, under each rule set in turn, and adds to `bands`. */
void calibration_play(int seats, int games, Band bands[BANDS], Rng *rng);

#endif
