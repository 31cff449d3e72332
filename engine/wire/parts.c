#include "engine/wire/parts.h"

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

char *put_pile(char *out, const Pile *pile) {
    const Pile copy = *pile; /* Else every byte written would force the counts to be loaded again. */
    out = put_small(PUT(out, "{\"size\":"), copy.size);
    out = PUT(out, ",\"counts\":[");
#pragma GCC unroll 13
    for (Card card = 0; card < CARD_NUMBERS; card++)
        out = put_count(out, copy.count[card]);
    out = PUT(out - 1, "],\"plus\":[");
#pragma GCC unroll 5
    for (Card card = CARD_PLUS_2; card <= CARD_PLUS_10; card++)
        out += (put_count(out, (unsigned)card_plus_value(card)) - out) * copy.count[card];
    out = put_count(PUT(put_list_end(out), ",\"x2\":"), copy.count[CARD_X2]);
    out = put_count(PUT(out, "\"freeze\":"), copy.count[CARD_FREEZE]);
    out = put_count(PUT(out, "\"flip_three\":"), copy.count[CARD_FLIP_THREE]);
    out = put_count(PUT(out, "\"second_chance\":"), copy.count[CARD_SECOND_CHANCE]);
    return PUT(out - 1, "}");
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
