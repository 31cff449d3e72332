/* The sequel's 27 kinds of card, and a hand of them. */
#ifndef FLIP7_VENGEANCE_CARDS_H
#define FLIP7_VENGEANCE_CARDS_H

#include "engine/game/edition.h"

/* 0 is the Zero, and 1 to 13 are the plain numbers. */
enum {
    CARD_ZERO = 0,
    CARD_UNLUCKY_7 = 14,
    CARD_LUCKY_13,
    CARD_MINUS_2,
    CARD_MINUS_4,
    CARD_MINUS_6,
    CARD_MINUS_8,
    CARD_MINUS_10,
    CARD_HALF,
    CARD_JUST_ONE_MORE,
    CARD_FLIP_FOUR,
    CARD_SWAP,
    CARD_STEAL,
    CARD_DISCARD,
    VENGEANCE_KINDS,
    CARD_BONUS = VENGEANCE_KINDS, /* No card, but what the maker of a brutal Flip 7 is asked about. */
};
enum { PLAIN_KINDS = CARD_UNLUCKY_7, NUMBER_KINDS = CARD_MINUS_2, MINUS_KINDS = 5 };
enum { VENGEANCE_DECK_SIZE = 108, FLIP_FOUR_DRAWS = 4 };

/* Totals can fall in a brutal game, so it ends after this many rounds, or `target` rounds if that is more. */
enum { BRUTAL_ROUNDS = 200 };

extern const Edition VENGEANCE;

/* What a number adds, or a minus card takes away. */
static inline int card_value(Card card) {
    static const uint8_t values[CARD_NONE + 1] = {0,  1,  2,  3, 4,  5, 6, 7, 8, 9, 10,
                                                  11, 12, 13, 7, 13, 2, 4, 6, 8, 10};
    return values[card];
}

static inline bool card_is_modifier(Card card) {
    return card >= CARD_MINUS_2 && card <= CARD_HALF;
}

static inline bool card_forces_draws(Card card) {
    return card == CARD_JUST_ONE_MORE || card == CARD_FLIP_FOUR;
}

/* Whether its receiver picks from the cards on the table. */
static inline bool card_picks_cards(Card card) {
    return card >= CARD_SWAP && card <= CARD_DISCARD;
}

static inline bool game_is_brutal(const Game *game) {
    return game->rules.set == RULES_BRUTAL;
}

/* The cards that would bust the hand, a bit for each. Neither special number ever does. */
static inline uint32_t hand_repeats(const Player *player) {
    return (player->hand & ((1U << PLAIN_KINDS) - 1)) | (uint32_t)player_holds(player, CARD_UNLUCKY_7) << 7;
}

/* Puts a card into the hand (`change` is 1) or takes one out (-1), with no effect but on its sums. */
static inline void hand_change(Player *player, Card card, int change) {
    int is_number = card < NUMBER_KINDS;
    int value = change * card_value(card);
    player->hand ^= 1U << card;
    player->number_count = (uint8_t)(player->number_count + is_number * change);
    player->number_sum = (uint8_t)(player->number_sum + is_number * value);
    player->modifier_sum = (uint8_t)(player->modifier_sum + !is_number * value);
}

/* What a number or modifier does to the hand that gets it, in whatever way it comes. */
static inline void hand_receive(Player *player, Card card) {
    if ((hand_repeats(player) >> card) & 1U) {
        player->status = STATUS_BUSTED;
        return;
    }
    if (card == CARD_UNLUCKY_7)
        *player = (Player){.total = player->total, .status = player->status};
    hand_change(player, card, 1);
}

/* The numbers, halved if need be, less the minus cards. It may be negative. */
static inline int hand_balance(const Player *player) {
    return (player->number_sum >> player_holds(player, CARD_HALF)) - player->modifier_sum;
}

/* What the hand would score if the round ended now. */
static inline int hand_points(const Player *player, bool is_brutal) {
    if (player->status == STATUS_BUSTED)
        return is_brutal ? -player->modifier_sum : 0;
    int balance = hand_balance(player);
    int points = balance > 0 || is_brutal ? balance : 0;
    if (player->number_count == FLIP7_NUMBERS)
        return points + FLIP7_BONUS;
    return player_holds(player, CARD_ZERO) ? 0 : points;
}

static inline bool hand_must_hit(const Player *player) {
    return player->hand == 0 || player_holds(player, CARD_ZERO);
}

#endif
