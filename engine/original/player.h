/* One seat: its banked total and its hand in the current round. */
#ifndef FLIP7_ORIGINAL_PLAYER_H
#define FLIP7_ORIGINAL_PLAYER_H

#include "engine/game/cards.h"

enum { FLIP7_NUMBERS = 7, FLIP7_BONUS = 15 };

typedef enum { STATUS_ACTIVE, STATUS_STAYED, STATUS_FROZEN, STATUS_BUSTED, STATUS_KINDS } Status;

typedef struct {
    int32_t total;
    uint32_t hand; /* Bit c is set for each Card c held. Change it through player_take. */
    uint8_t number_count;
    uint8_t number_sum;
    uint8_t plus_sum;
    uint8_t status;
} Player;

static inline bool player_holds(const Player *player, Card card) {
    return (player->hand >> card) & 1U;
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
        player->plus_sum = (uint8_t)(player->plus_sum + card_plus_value(card));
    }
}

/* What the hand would score if the round ended now. */
static inline int player_points(const Player *player) {
    int points = (player->number_sum << player_holds(player, CARD_X2)) + player->plus_sum +
                 FLIP7_BONUS * (player->number_count == FLIP7_NUMBERS);
    return points * (player->status != STATUS_BUSTED);
}

/* Every name has this many letters, so a question's writer copies one without measuring it. */
enum { STATUS_NAME_LENGTH = 6 };

static inline const char *status_name(Status status) {
    static const char names[STATUS_KINDS][STATUS_NAME_LENGTH + 1] = {"active", "stayed", "frozen", "busted"};
    return names[status];
}

#endif
