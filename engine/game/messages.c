#include "engine/game/messages.h"

#include "engine/game/parts.h"

char *hello_write(char *out, const Rules *rules, int seats, int64_t move_ms) {
    out = put_small(PUT(out, "{\"type\":\"hello\",\"protocol\":"), PROTOCOL_VERSION);
    out = put_rules(PUT(out, ",\"rules\":"), rules);
    out = put_small(PUT(out, ",\"seats\":"), (unsigned)seats);
    out = put_number(PUT(out, ",\"move_ms\":"), (uint64_t)move_ms);
    return PUT(out, "}\n");
}

char *answer_write(char *out, int64_t id, const Edition *edition, Move move) {
    out = put_number(PUT(out, "{\"id\":"), (uint64_t)id);
    out = put_move(PUT(out, ",\"move\":"), edition, move);
    return PUT(out, "}\n");
}

char *event_open(char *out, int64_t game_number, const char *name) {
    out = put_number(PUT(out, "{\"type\":\"event\",\"game\":"), (uint64_t)game_number);
    out = put_text(PUT(out, ",\"event\":\""), name);
    return PUT(out, "\"");
}

static char *put_seat_and_card(char *out, const Edition *edition, const Event *event) {
    out = put_seat(PUT(out, ",\"seat\":"), event->seat);
    return event->card == CARD_NONE ? out : put_card(PUT(out, ",\"card\":"), edition, event->card);
}

static char *put_points(char *out, const Events *events, int seats) {
    out = PUT(out, ",\"points\":[");
    for (int seat = 0; seat < seats; seat++)
        out = PUT(put_signed(out, events->points[seat]), ",");
    return put_list_end(out);
}

char *event_write(char *out, int64_t game_number, const Events *events, int index, const Game *after) {
    static const char *const names[] = {"round_start", "draw",    "choice",    "action",   "saved",   "bust",
                                        "flip7",       "shuffle", "round_end", "game_end", "transfer"};
    const Edition *edition = game_edition(after);
    const Event *event = &events->list[index];
    out = event_open(out, game_number, names[event->kind]);
    switch (event->kind) {
    case EVENT_ROUND_START:
        out = put_number(PUT(out, ",\"round\":"), (uint64_t)event->value);
        out = put_seat(PUT(out, ",\"dealer\":"), event->seat);
        break;
    case EVENT_CHOICE:
        out = put_move(PUT(put_seat_and_card(out, edition, event), ",\"move\":"), edition, event->value);
        break;
    case EVENT_ACTION:
    case EVENT_TRANSFER:
        out = put_seat(PUT(put_seat_and_card(out, edition, event), ",\"target\":"), event->value);
        break;
    case EVENT_SHUFFLE:
        out = put_small(PUT(out, ",\"size\":"), (unsigned)event->value);
        break;
    case EVENT_ROUND_END:
        out = put_totals(PUT(put_points(out, events, after->seats), ",\"totals\":"), after);
        break;
    case EVENT_GAME_END:
        out = put_seat(PUT(out, ",\"winner\":"), event->seat);
        out = put_totals(PUT(out, ",\"totals\":"), after);
        break;
    default:
        out = put_seat_and_card(out, edition, event);
    }
    return PUT(out, "}\n");
}
