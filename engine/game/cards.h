/* The 22 kinds of card, and piles of them. A pile knows what it holds, never an order. */
#ifndef FLIP7_GAME_CARDS_H
#define FLIP7_GAME_CARDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 0 to 12 are the number cards themselves. */
typedef uint8_t Card;
enum {
    CARD_NUMBERS = 13,
    CARD_PLUS_2 = 13,
    CARD_PLUS_4,
    CARD_PLUS_6,
    CARD_PLUS_8,
    CARD_PLUS_10,
    CARD_X2,
    CARD_FREEZE,
    CARD_FLIP_THREE,
    CARD_SECOND_CHANCE,
    CARD_KINDS,
    CARD_NONE = CARD_KINDS,
};
enum { PLUS_KINDS = 5, FULL_DECK_SIZE = 94 };

typedef struct {
    uint8_t count[CARD_KINDS];
    uint16_t size;
} Pile;

extern const Pile FULL_DECK;

static inline bool card_is_number(Card card) {
    return card < CARD_NUMBERS;
}

static inline bool card_is_plus(Card card) {
    return card >= CARD_PLUS_2 && card <= CARD_PLUS_10;
}

static inline bool card_is_action(Card card) {
    return card >= CARD_FREEZE && card < CARD_KINDS;
}

static inline int card_plus_value(Card card) {
    return 2 * (card - CARD_PLUS_2 + 1);
}

const char *card_name(Card card);

/* CARD_NONE if no card has that name. */
Card card_from_name(const char *name, size_t length);

/* The plus card worth `value` points, or CARD_NONE. */
Card card_from_plus(int value);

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

bool pile_has_number(const Pile *pile);

/* The card at `index` (below pile->size) with the pile sorted by kind. */
Card pile_card_at(const Pile *pile, unsigned index);

#endif
