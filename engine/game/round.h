/* The parts of a round that every edition plays alike. Only an edition's rules call these. */
#ifndef FLIP7_GAME_ROUND_H
#define FLIP7_GAME_ROUND_H

#include "engine/game/edition.h"

/* The discards become the pile, which must be empty. */
void round_shuffle(Game *game, Events *events);

/* The game stops for a card or an answer from `seat`. The pile and the discards must not both be empty. */
static inline void round_await(Game *game, Need need, int seat, Events *events) {
    if (game->deck.size == 0)
        round_shuffle(game, events);
    game->need = (uint8_t)need;
    game->actor = (uint8_t)seat;
}

/* Banks each seat's points and clears the table. Then it starts the next round, unless one seat leads at the
 * target or this round `is_last`. */
void round_end(Game *game, const int *points, bool is_last, Events *events);

/* Moves `turn` on to the next active seat, of which there must be one. Returns whether that seat is due its
 * card of the deal, rather than a turn. */
static inline bool round_pass_turn(Game *game) {
    while (game->phase == PHASE_DEAL && game->turn != game->dealer) {
        game->turn = (uint8_t)game_seat_after(game, game->turn);
        if (game_is_active(game, game->turn))
            return true;
    }
    game->phase = PHASE_PLAY;
    game->turn = (uint8_t)seats_first_after(game->active, game->turn);
    return false;
}

/* Removes the first of the cards that wait. */
static inline Card pending_take(Pending *pending) {
    Card card = pending->cards[0];
    memmove(pending->cards, pending->cards + 1, MAX_WAITING - 1);
    pending->cards[MAX_WAITING - 1] = 0;
    pending->held--;
    return card;
}

/* Lists the set `seats` in turn order, starting at `first`, and returns how many. */
static inline int seats_list(const Game *game, uint32_t seats, int first, Move *list) {
    int count = 0;
    for (int step = 0, seat = first; step < game->seats; step++, seat = game_seat_after(game, seat))
        if ((seats >> seat) & 1U)
            list[count++] = seat;
    return count;
}

#endif
