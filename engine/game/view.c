#include "engine/game/view.h"

#include "engine/game/edition.h"

static void lay(SeatView *seat, Card card, Mark mark) {
    if (seat->count == MAX_SHOWN)
        return;
    seat->cards[seat->count].card = card;
    seat->cards[seat->count++].mark = (uint8_t)mark;
}

static void lift(SeatView *seat, int index) {
    if (index < 0)
        return;
    seat->count--;
    memmove(&seat->cards[index], &seat->cards[index + 1],
            (size_t)(seat->count - index) * sizeof seat->cards[0]);
    memset(&seat->cards[seat->count], 0, sizeof seat->cards[0]);
}

/* -1 if it is not there. */
static int find_last(const SeatView *seat, Card card, Mark mark) {
    int index = seat->count - 1;
    while (index >= 0 && (seat->cards[index].card != card || seat->cards[index].mark != mark))
        index--;
    return index;
}

static void mark_last(SeatView *seat, Card card, Mark mark) {
    int index = find_last(seat, card, MARK_PLAIN);
    if (index >= 0)
        seat->cards[index].mark = (uint8_t)mark;
}

static void copy_numbers(SeatView *seat, const Game *game, int index) {
    seat->points = game_points(game, index);
    seat->draws = 0;
    for (const Pending *pending = game->pending; pending < game->pending + game->depth; pending++)
        seat->draws = (uint8_t)(seat->draws + (pending->seat == index ? pending->draws : 0));
}

void view_of(View *view, const Game *game) {
    *view = (View){0};
    for (int index = 0; index < game->seats; index++) {
        SeatView *seat = &view->seats[index];
        seat->total = game->players[index].total;
        seat->status = game->players[index].status;
        seat->has_forfeited = game_has_forfeited(game, index);
        copy_numbers(seat, game, index);
        for (uint32_t hand = game->players[index].hand; hand; hand &= hand - 1)
            lay(seat, (Card)__builtin_ctz(hand), MARK_PLAIN);
    }
    if (game->card < game_edition(game)->kinds)
        lay(&view->seats[game->actor], game->card, MARK_WAITING);
    for (int level = game->depth - 1; level >= 0; level--)
        for (int index = 0; index < game->pending[level].held; index++)
            lay(&view->seats[game->pending[level].seat], game->pending[level].cards[index], MARK_WAITING);
}

/* The card leaves the event's seat, where it lay with that mark, for the event's target if it has one. */
static void pass(View *view, const Game *game, const Event *event, Mark mark) {
    SeatView *from = &view->seats[event->seat];
    lift(from, find_last(from, event->card, mark));
    if (event->value == NO_SEAT)
        return;
    lay(&view->seats[event->value], event->card, MARK_PLAIN);
    if (game_card(game, event->card)->status != STATUS_ACTIVE)
        view->seats[event->value].status = game_card(game, event->card)->status;
}

static void follow_cards(View *view, const Game *game, const Event *event) {
    SeatView *seats = view->seats;
    if (event->kind == EVENT_ROUND_START) {
        for (int seat = 0; seat < game->seats; seat++)
            seats[seat] = (SeatView){0};
    } else if (event->kind == EVENT_DRAW) {
        lay(&seats[event->seat], event->card,
            game_card(game, event->card)->is_aimed ? MARK_WAITING : MARK_PLAIN);
    } else if (event->kind == EVENT_CHOICE && event->value == MOVE_STAY) {
        seats[event->seat].status = STATUS_STAYED;
    } else if (event->kind == EVENT_ACTION || event->kind == EVENT_TRANSFER) {
        if (event->card < game_edition(game)->kinds)
            pass(view, game, event, event->kind == EVENT_ACTION ? MARK_WAITING : MARK_PLAIN);
    } else if (event->kind == EVENT_SAVED) {
        mark_last(&seats[event->seat], event->card, MARK_LEAVING);
        mark_last(&seats[event->seat], (Card)event->value, MARK_LEAVING);
    } else if (event->kind == EVENT_BUST) {
        mark_last(&seats[event->seat], event->card, MARK_REPEAT);
        seats[event->seat].status = STATUS_BUSTED;
    }
}

int events_find(const Events *events, EventKind kind) {
    int index = events->count - 1;
    while (index >= 0 && events->list[index].kind != kind)
        index--;
    return index;
}

void view_follow(View *view, const Game *after, const Events *events, int index) {
    follow_cards(view, after, &events->list[index]);
    /* `after` has been cleared for the next round, if the step ended this one. */
    int end = events_find(events, EVENT_ROUND_END);
    bool shows_old_round = end >= 0 && (index <= end || after->need == NEED_NOTHING);
    for (int number = 0; number < after->seats; number++) {
        SeatView *seat = &view->seats[number];
        seat->has_forfeited = game_has_forfeited(after, number);
        copy_numbers(seat, after, number);
        if (shows_old_round)
            seat->points = events->points[number];
        else if (index == events->count - 1)
            seat->status = after->players[number].status;
        seat->total = after->players[number].total - (index < end ? events->points[number] : 0);
    }
}

void view_sweep(View *view) {
    for (SeatView *seat = view->seats; seat < view->seats + MAX_SEATS; seat++)
        for (int index = seat->count - 1; index >= 0; index--)
            if (seat->cards[index].mark == MARK_LEAVING)
                lift(seat, index);
}
