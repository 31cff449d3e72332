/* Everything random in a run comes from its seed through a keyed one-way function, so neither the cards
 * seen nor `rand` give the seed away. Changing what any of this yields needs a new DEALING_VERSION. */
#ifndef FLIP7_TOURNAMENT_SCHEDULE_DEALING_H
#define FLIP7_TOURNAMENT_SCHEDULE_DEALING_H

#include "engine/game/game.h"
#include "engine/game/rng.h"

enum { SLOT_BITS = 7 };

/* One copy of a card in the full deck. Past the deck's end, `copy` is more than any pile holds. */
typedef struct {
    Card card;
    uint8_t copy;
} Slot;

typedef struct {
    unsigned char key[16];
    Slot slots[RULE_SET_COUNT][1 << SLOT_BITS];
} Keys;

typedef enum { STREAM_CARDS, STREAM_RAND, STREAM_ORBITS, STREAM_PARTITION, STREAM_SEATING } Stream;

void keys_from_seed(Keys *keys, const char *seed);

/* A generator for the schedule, which need not be secret. */
Rng keys_generator(const Keys *keys, Stream stream, int64_t number, int part);

/* A question's `rand`. */
int64_t keys_rand(const Keys *keys, int64_t deal, int64_t questions_asked);

/* Deals one game. A draw depends on the round, the seat and how many cards that seat has drawn in it, so
 * one different decision does not shift everybody's later cards. */
typedef struct {
    const Keys *keys;
    int64_t deal;
    int32_t round;
    uint8_t draws[MAX_SEATS];
} Dealer;

/* The card for a game that needs one, uniform over its pile. */
Card dealer_next(Dealer *dealer, const Game *game);

/* Counts a card that came from elsewhere, so that later ones are as if it had been dealt. Returns how many
 * the seat had drawn in this round before. */
int dealer_count_draw(Dealer *dealer, const Game *game);

void shuffle(Rng *rng, int *items, int count);

#endif
