#include "referee/pages/table_state.h"

#include "engine/original/cards.h"

#include <assert.h>

static void lay(Spread *spread, Card card, Mark mark) {
    spread->cards[spread->count].card = card;
    spread->cards[spread->count++].mark = (uint8_t)mark;
}

static void lift(Spread *spread, int index) {
    spread->count--;
    memmove(&spread->cards[index], &spread->cards[index + 1],
            (size_t)(spread->count - index) * sizeof spread->cards[0]);
    memset(&spread->cards[spread->count], 0, sizeof spread->cards[0]);
}

static int find_last(const Spread *spread, Card card, Mark mark) {
    int index = spread->count - 1;
    while (index >= 0 && (spread->cards[index].card != card || spread->cards[index].mark != mark))
        index--;
    assert(index >= 0);
    return index;
}

static void mark_last(Spread *spread, Card card, Mark mark) {
    spread->cards[find_last(spread, card, MARK_PLAIN)].mark = (uint8_t)mark;
}

static void play(TableState *state, const Event *event) {
    Spread *own = &state->seats[event->seat];
    lift(own, find_last(own, event->card, MARK_WAITING));
    if (event->value == NO_SEAT)
        return;
    lay(&state->seats[event->value], event->card, MARK_PLAIN);
    if (event->card == CARD_FREEZE)
        state->seats[event->value].status = STATUS_FROZEN;
}

void table_state_apply(TableState *state, const Event *event) {
    Spread *seats = state->seats;
    if (event->kind == EVENT_ROUND_START) {
        for (int seat = 0; seat < MAX_SEATS; seat++)
            seats[seat] = (Spread){.total = seats[seat].total, .has_forfeited = seats[seat].has_forfeited};
    } else if (event->kind == EVENT_DRAW) {
        lay(&seats[event->seat], event->card, card_is_action(event->card) ? MARK_WAITING : MARK_PLAIN);
    } else if (event->kind == EVENT_CHOICE && event->value == MOVE_STAY) {
        seats[event->seat].status = STATUS_STAYED;
    } else if (event->kind == EVENT_ACTION) {
        play(state, event);
    } else if (event->kind == EVENT_SAVED) {
        mark_last(&seats[event->seat], event->card, MARK_LEAVING);
        mark_last(&seats[event->seat], CARD_SECOND_CHANCE, MARK_LEAVING);
    } else if (event->kind == EVENT_BUST) {
        mark_last(&seats[event->seat], event->card, MARK_REPEAT);
        seats[event->seat].status = STATUS_BUSTED;
    }
}

void table_state_sweep(TableState *state) {
    for (Spread *spread = state->seats; spread < state->seats + MAX_SEATS; spread++)
        for (int index = spread->count - 1; index >= 0; index--)
            if (spread->cards[index].mark == MARK_LEAVING)
                lift(spread, index);
}

void spread_describe(const Spread *spread, Text *out) {
    static const char *const marks[] = {"", ":waiting", ":repeat", ":leaving"};
    for (int index = 0; index < spread->count; index++)
        text_printf(out, "%s%s%s", index ? " " : "", card_name(spread->cards[index].card),
                    marks[spread->cards[index].mark]);
}
