/* Small arithmetic for the networks' inputs. It is exactly rounded, and the compiler can put it in vectors.
 */
#ifndef FLIP7_MODEL_SQUASH_H
#define FLIP7_MODEL_SQUASH_H

#include <math.h>

static inline float larger(float one, float other) {
    return one > other ? one : other;
}

static inline float smaller(float one, float other) {
    return one < other ? one : other;
}

/* Runs from -1 to 1, and is a half at `scale`. */
static inline float squash(float value, float scale) {
    return value / (scale + fabsf(value));
}

#endif
