#ifndef FLIP7_BASE_NUMBERS_H
#define FLIP7_BASE_NUMBERS_H

#include <stdint.h>

static inline int64_t least_of(int64_t left, int64_t right) {
    return left < right ? left : right;
}

static inline int64_t most_of(int64_t left, int64_t right) {
    return left > right ? left : right;
}

#endif
