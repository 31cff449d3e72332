#include "engine/game/cards.h"

#include <assert.h>
#include <string.h>

const Pile FULL_DECK = {{1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 1, 1, 1, 1, 1, 3, 3, 3},
                        FULL_DECK_SIZE};

static const char *const NAMES[CARD_KINDS] = {
    "0",  "1",  "2",  "3",  "4",  "5",  "6",   "7",  "8",      "9",          "10",
    "11", "12", "+2", "+4", "+6", "+8", "+10", "x2", "freeze", "flip_three", "second_chance"};

const char *card_name(Card card) {
    assert(card < CARD_KINDS);
    return NAMES[card];
}

Card card_from_name(const char *name, size_t length) {
    if (length == 1)
        return name[0] >= '0' && name[0] <= '9' ? (Card)(name[0] - '0') : CARD_NONE;
    for (Card card = 10; card < CARD_KINDS && length > 1; card++)
        if (NAMES[card][0] == name[0] && NAMES[card][1] == name[1] && strlen(NAMES[card]) == length &&
            memcmp(NAMES[card], name, length) == 0)
            return card;
    return CARD_NONE;
}

Card card_from_plus(int value) {
    if (value < 2 || value > 10 || value % 2 != 0)
        return CARD_NONE;
    return (Card)(CARD_PLUS_2 + value / 2 - 1);
}

bool pile_has_number(const Pile *pile) {
    for (Card card = 0; card < CARD_NUMBERS; card++)
        if (pile->count[card] > 0)
            return true;
    return false;
}

Card pile_card_at(const Pile *pile, unsigned index) {
    assert(index < pile->size);
    Card card = 0;
    while (index >= pile->count[card])
        index -= pile->count[card++];
    return card;
}
