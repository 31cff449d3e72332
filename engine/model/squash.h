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

/* Of a whole number. */
static inline float sign(float whole) {
    return smaller(1, larger(-1, whole));
}

/* Runs from -1 to 1, and is a half at `scale`. */
static inline float squash(float value, float scale) {
    return value / (scale + fabsf(value));
}

/* Runs from 0 to 1, and is a half at 0. */
static inline float soft_step(float value, float scale) {
    return 0.5F + 0.5F * squash(value, scale);
}

#endif
