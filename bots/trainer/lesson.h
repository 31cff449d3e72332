/* The loss: the cross-entropy between a network's chances and those that it should give. */
#ifndef FLIP7_TRAINER_LESSON_H
#define FLIP7_TRAINER_LESSON_H

#include "bots/trainer/learner.h"

typedef struct {
    Game game;
    int marked; /* See `describe` in engine/model/analysis.h. */
    Card card;  /* For a forecaster, the card after which `target` holds; else CARD_NONE. */
    float target[MAX_SEATS];
    Habits habits[MAX_SEATS]; /* For a forecaster. */
} Sample;

/* The bytes of it that are in use. */
static inline size_t sample_size(const Sample *sample) {
    return offsetof(Sample, habits) + (sample->card == CARD_NONE ? 0 : sample->game.seats * sizeof(Habits));
}

/* Sets learner->gradient for the samples, whose seats must total at most LESSON_ROWS. Returns the summed
 * squared error of their chances. */
double lesson_study(Learner *learner, const Sample *const *samples, size_t count);

#endif
