#include "engine/game/parts.h"

char *put_card(char *out, Card card) {
    out = PUT(out, "\"");
    out = card_is_number(card) ? put_small(out, card) : put_text(out, card_name(card));
    return PUT(out, "\"");
}

char *put_move(char *out, Move move) {
    if (move == MOVE_STAY)
        return PUT(out, "\"stay\"");
    if (move == MOVE_HIT)
        return PUT(out, "\"hit\"");
    return move == MOVE_NONE ? PUT(out, "null") : put_small(out, (unsigned)move);
}

/* Up to 12, and a comma. */
static inline char *put_count(char *out, unsigned count) {
    static const char texts[][4] = {"0,", "1,", "2,", "3,",  "4,",  "5,", "6,",
                                    "7,", "8,", "9,", "10,", "11,", "12,"};
    memcpy(out, texts[count], sizeof texts[0]);
    return out + 2 + (count >= 10);
}

static inline char *put_digit(char *out, unsigned digit) {
    *out = (char)('0' + digit);
    return out + 1;
}

char *put_pile(char *restrict out, const Pile *restrict pile) {
    out = put_small(PUT(out, "{\"size\":"), pile->size);
    out = PUT(out, ",\"counts\":[");
    /* Only the cards from 10 up have ten copies. */
#pragma GCC unroll 13
    for (Card card = 0; card < CARD_NUMBERS; card++)
        out = card < 10 ? PUT(put_digit(out, pile->count[card]), ",") : put_count(out, pile->count[card]);
    unsigned plus = 0;
#pragma GCC unroll 5
    for (int index = 0; index < PLUS_KINDS; index++)
        plus |= (pile->count[CARD_PLUS_2 + index] & 1U) << index;
    out = put_plus_list(PUT(out - 1, "],\"plus\":["), plus);
    out = put_digit(PUT(out, ",\"x2\":"), pile->count[CARD_X2]);
    out = put_digit(PUT(out, ",\"freeze\":"), pile->count[CARD_FREEZE]);
    out = put_digit(PUT(out, ",\"flip_three\":"), pile->count[CARD_FLIP_THREE]);
    out = put_digit(PUT(out, ",\"second_chance\":"), pile->count[CARD_SECOND_CHANCE]);
    return PUT(out, "}");
}

char *put_rules(char *out, const Rules *rules) {
    out = put_text(PUT(out, "{\"set\":\""), rules_set_name(rules->set));
    out = put_number(PUT(out, "\",\"target\":"), rules->target);
    out = put_pile(PUT(out, ",\"deck\":"), &rules->deck);
    return PUT(out, "}");
}

char *put_totals(char *out, const Game *game) {
    out = PUT(out, "[");
    for (int seat = 0; seat < game->seats; seat++)
        out = PUT(put_number(out, (uint64_t)game->players[seat].total), ",");
    return put_list_end(out);
}

char *put_seat(char *out, int seat) {
    return seat == NO_SEAT ? PUT(out, "null") : put_small(out, (unsigned)seat);
}
