/* Cards, and piles of them. A pile knows what it holds, never an order. */
#ifndef FLIP7_GAME_CARDS_H
#define FLIP7_GAME_CARDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An index into the edition's list of kinds. Each list starts with the plain numbers from 0 up. */
typedef uint8_t Card;
enum { MAX_KINDS = 30, CARD_NONE = 31, MAX_DECK_SIZE = 128 };

typedef struct {
    uint8_t count[MAX_KINDS];
    uint16_t size;
} Pile;

static inline void pile_add(Pile *pile, Card card) {
    pile->count[card]++;
    pile->size++;
}

static inline void pile_remove(Pile *pile, Card card) {
    pile->count[card]--;
    pile->size--;
}

static inline void pile_set(Pile *pile, Card card, int copies) {
    pile->size = (uint16_t)(pile->size - pile->count[card] + copies);
    pile->count[card] = (uint8_t)copies;
}

/* The card at `index` (below pile->size) with the pile sorted by kind. */
static inline Card pile_card_at(const Pile *pile, unsigned index) {
    Card card = 0;
    while (index >= pile->count[card])
        index -= pile->count[card++];
    return card;
}

#endif
