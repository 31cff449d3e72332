#include "engine/game/round.h"

#include <assert.h>

void round_shuffle(Game *game, Events *events) {
    game->deck = game->discard;
    game->discard = (Pile){0};
    events_add(events, EVENT_SHUFFLE, NO_SEAT, CARD_NONE, game->deck.size);
}

static void start_round(Game *game, Events *events) {
    game->round++;
    game->phase = PHASE_DEAL;
    game->turn = game->actor = (uint8_t)game_seat_after(game, game->dealer);
    game->need = NEED_CARD;
    events_add(events, EVENT_ROUND_START, game->dealer, CARD_NONE, game->round);
    if (game->deck.size == 0)
        round_shuffle(game, events);
}

static void clear_table(Game *game) {
    for (Card card = 0; card < MAX_KINDS; card++)
        game->discard.count[card] = (uint8_t)(game->rules.deck.count[card] - game->deck.count[card]);
    game->discard.size = (uint16_t)(game->rules.deck.size - game->deck.size);
    game->spent = (Pile){0};
    game->card = CARD_NONE;
    game->depth = 0;
    game->picks_card = game->picked = 0;
    memset(game->pending, 0, sizeof game->pending);
    game->active = (1U << game->seats) - 1;
}

void game_start(Game *game, const Rules *rules, int seats, Events *events) {
    assert(seats >= 1 && seats <= MAX_SEATS);
    if (events)
        events->count = 0;
    *game = (Game){.rules = *rules, .deck = rules->deck, .seats = (uint8_t)seats};
    game->dealer = (uint8_t)(seats - 1);
    clear_table(game);
    start_round(game, events);
}

void round_end(Game *game, const int *points, bool is_last, Events *events) {
    int highest = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        int total = game->players[seat].total + points[seat];
        game->players[seat] = (Player){.total = total};
        highest = total > highest ? total : highest;
        if (events)
            events->points[seat] = points[seat];
    }
    clear_table(game);
    events_add(events, EVENT_ROUND_END, NO_SEAT, CARD_NONE, game->round);

    int leaders = 0;
    if (highest >= game->rules.target)
        for (int seat = 0; seat < game->seats; seat++)
            leaders += game->players[seat].total == highest;
    if (leaders == 1 || is_last) {
        game->need = NEED_NOTHING;
        events_add(events, EVENT_GAME_END, game_winner(game), CARD_NONE, 0);
        return;
    }
    game->dealer = (uint8_t)game_seat_after(game, game->dealer);
    start_round(game, events);
}
