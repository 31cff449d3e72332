/* A small seeded generator (SplitMix64) for rollouts, training and tests. It is predictable from its
 * output, so the referee never deals with it. */
#ifndef FLIP7_GAME_RNG_H
#define FLIP7_GAME_RNG_H

#include "engine/game/cards.h"

typedef struct {
    uint64_t state;
} Rng;

static inline uint64_t rng_next(Rng *rng) {
    uint64_t bits = rng->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* 0 to bound - 1. */
static inline uint32_t rng_below(Rng *rng, uint32_t bound) {
    return (uint32_t)(((rng_next(rng) >> 32) * bound) >> 32);
}

/* At least 0 and below 1. */
static inline double rng_unit(Rng *rng) {
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

static inline Card rng_card(Rng *rng, const Pile *pile) {
    return pile_card_at(pile, rng_below(rng, pile->size));
}

#endif
