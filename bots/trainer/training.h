/* The training loop: play a game, remember its samples, and learn from recent ones. It uses one thread and
 * only exactly rounded arithmetic, so a seed gives the same weights everywhere. */
#ifndef FLIP7_TRAINER_TRAINING_H
#define FLIP7_TRAINER_TRAINING_H

#include "bots/trainer/arena.h"

#include <stdio.h>

typedef struct {
    const Edition *edition;
    int games;
    int uses;                /* How often a sample is studied, on average. */
    float rate;              /* At its peak. It falls to zero. */
    const Contestant *rival; /* Holds all seats but one; NULL for self-play. */
    int seats;               /* With the usual deck and target; 0 for a mix of tables and house rules. */
    FILE *progress;          /* Or NULL. */
    int blind_percent;       /* How many seats ignore the totals when they hit or stay. */
} Course;

/* One network learns by playing. A forecaster's, one for each stage, learn by watching. Returns false if
 * there is no memory for it (under 1 GB). */
bool training_run(const Course *course, Network *networks, size_t count, Rng *rng);

#endif
