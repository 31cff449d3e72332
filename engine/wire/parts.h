/* Pieces of JSON that several messages share, appended as in put.h. */
#ifndef FLIP7_WIRE_PARTS_H
#define FLIP7_WIRE_PARTS_H

#include "engine/rules/game.h"
#include "engine/wire/put.h"

char *put_card(char *out, Card card);
char *put_move(char *out, Move move);
char *put_pile(char *out, const Pile *pile);

/* The rules with the whole deck, as in the greeting. */
char *put_rules(char *out, const Rules *rules);

/* Every seat's banked total, as a list. */
char *put_totals(char *out, const Game *game);

/* A seat, or null for NO_SEAT. */
char *put_seat(char *out, int seat);

/* Up to 12 and a comma. */
static inline char *put_count(char *out, unsigned count) {
    static const char texts[][4] = {"0,", "1,", "2,", "3,",  "4,",  "5,", "6,",
                                    "7,", "8,", "9,", "10,", "11,", "12,"};
    memcpy(out, texts[count], sizeof texts[0]);
    return out + 2 + (count >= 10);
}

#endif
