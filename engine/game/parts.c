#include "engine/game/parts.h"

static inline char *put_card_name(char *out, const Edition *edition, Card card) {
    return card < edition->plain_numbers ? put_small(out, card) : put_text(out, edition->cards[card].name);
}

char *put_card(char *out, const Edition *edition, Card card) {
    return PUT(put_card_name(PUT(out, "\""), edition, card), "\"");
}

char *put_move(char *out, const Edition *edition, Move move) {
    if (move == MOVE_STAY)
        return PUT(out, "\"stay\"");
    if (move == MOVE_HIT)
        return PUT(out, "\"hit\"");
    if (!move_is_pick(move))
        return move == MOVE_NONE ? PUT(out, "null") : put_small(out, (unsigned)move);
    out = put_small(PUT(out, "\""), (unsigned)move_seat(move));
    return PUT(put_card_name(PUT(out, ":"), edition, move_card(move)), "\"");
}

Move pick_named(const Edition *edition, const char *name, size_t length) {
    if (length < sizeof "0:0" - 1)
        return MOVE_NONE;
    Scan scan = {name, name + length, false};
    int seat = (int)scan_small(&scan, MAX_SEATS - 1);
    SCAN_EXPECT(&scan, ":");
    Card card = edition_card_named(edition, scan.at, (size_t)(scan.end - scan.at));
    return scan.failed || card >= edition->kinds ? MOVE_NONE : move_pick(seat, card);
}

char *put_rules(char *out, const Rules *rules) {
    out = put_text(PUT(out, "{\"set\":\""), rules_set_name(rules->set));
    out = put_number(PUT(out, "\",\"target\":"), rules->target);
    out = rules_edition(rules)->write_pile(PUT(out, ",\"deck\":"), &rules->deck);
    return PUT(out, "}");
}

char *put_totals(char *out, const Game *game) {
    out = PUT(out, "[");
    for (int seat = 0; seat < game->seats; seat++)
        out = PUT(put_signed(out, game->players[seat].total), ",");
    return put_list_end(out);
}

char *put_seat(char *out, int seat) {
    return seat == NO_SEAT ? PUT(out, "null") : put_small(out, (unsigned)seat);
}
