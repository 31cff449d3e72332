/* One training game, turned into samples. Each kind plays on from `game` until it ends or the episode is
 * full. */
#ifndef FLIP7_TRAINER_EPISODE_H
#define FLIP7_TRAINER_EPISODE_H

#include "bots/trainer/arena.h"
#include "bots/trainer/lesson.h"
#include "engine/model/forecast.h"

enum { EPISODE_STEPS = 8192 };

typedef struct {
    Sample sample;
    double expected[MAX_SEATS]; /* The sample's chances, by looking ahead. */
    double reached[MAX_SEATS];  /* What that look ahead made of the next step's sample. */
    bool strayed;               /* The move was random, so what followed says nothing about the sample. */
    bool is_dull;               /* It teaches little that the step before did not. */
} Moment;

typedef struct {
    int count;
    Moment steps[EPISODE_STEPS];
} Episode;

/* The network plays every seat, or else one seat against copies of `rival`. The `blind` seats (a bit for
 * each) ignore the totals when they hit or stay. */
void episode_play(Episode *episode, Game game, const Network *network, const Contestant *rival,
                  uint32_t blind, Rng *rng);

/* The forecaster watches a table of random styles, from when the game reaches the `first` stage. */
void episode_watch(Episode *episode, Game game, const Forecaster *forecaster, Stage first, Rng *rng);

#endif
