/* The first game's 22 kinds of card, and a hand of them. */
#ifndef FLIP7_ORIGINAL_CARDS_H
#define FLIP7_ORIGINAL_CARDS_H

#include "engine/game/edition.h"

/* 0 to 12 are the number cards themselves. */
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
};
enum { PLUS_KINDS = 5, FULL_DECK_SIZE = 94, FLIP_THREES = 3, FLIP_THREE_DRAWS = 3 };

extern const Edition ORIGINAL;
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

static inline const char *card_name(Card card) {
    return ORIGINAL.cards[card].name;
}

static inline Card card_from_name(const char *name, size_t length) {
    return edition_card_named(&ORIGINAL, name, length);
}

static inline bool pile_has_number(const Pile *pile) {
    for (Card card = 0; card < CARD_NUMBERS; card++)
        if (pile->count[card] > 0)
            return true;
    return false;
}

/* Bit n is set for each number n held. */
static inline unsigned player_numbers(const Player *player) {
    return player->hand & ((1U << CARD_NUMBERS) - 1);
}

/* Adds a number, modifier or Second Chance that the player does not hold yet. */
static inline void player_take(Player *player, Card card) {
    player->hand |= 1U << card;
    if (card_is_number(card)) {
        player->number_count++;
        player->number_sum = (uint8_t)(player->number_sum + card);
    } else if (card_is_plus(card)) {
        player->modifier_sum = (uint8_t)(player->modifier_sum + card_plus_value(card));
    }
}

/* What the hand would score if the round ended now. */
static inline int player_points(const Player *player) {
    int points = (player->number_sum << player_holds(player, CARD_X2)) + player->modifier_sum +
                 FLIP7_BONUS * (player->number_count == FLIP7_NUMBERS);
    return points * (player->status != STATUS_BUSTED);
}

#endif
