/* What a learner sees of a position, and the actions that it answers with. Every table has the layout of the
 * largest, with zeros for the seats that it lacks, so that one network can play at any of them.
 *
 * The layout is a promise to trained networks. flip7/layout.py names its entries, in the same order. */
#ifndef FLIP7_PYTHON_OBSERVATION_H
#define FLIP7_PYTHON_OBSERVATION_H

#include "engine/game/game.h"
#include "engine/original/cards.h"

enum { ACTION_STAY, ACTION_HIT, ACTION_AIM, ACTIONS = ACTION_AIM + MAX_SEATS };

typedef struct {
    float present, dealer, active, frozen, busted, forfeited;
    float total, points, to_target, lead;
    float numbers, plus, x2, second_chance, number_count;
    float bust_chance, gain;
} SeatView;

typedef struct {
    float seat, draws, cards[FLIP_THREE_DRAWS];
} PendingView;

typedef struct {
    float asked[4]; /* For a turn, then for the target of each action card. */
    float mover, turn, dealing, round, seat_count, revised, target, deck_size;
    float hand[CARD_X2];
    float deck[CARD_KINDS], discard[CARD_KINDS], spent[CARD_KINDS];
    PendingView pending[FLIP_THREES];
    SeatView seats[MAX_SEATS];
} Observation;

typedef struct {
    int8_t allows[ACTIONS];
} Mask;

/* The position as `viewer` sees it. The mask is empty while another seat is asked. Once the game is over it
 * allows staying, so that a policy can be run on every row. */
void observation_write(const Game *game, int viewer, Observation *observation, Mask *mask);

/* MOVE_NONE if the seat that is asked may not take that action. */
Move move_from_action(const Game *game, int64_t action);
int action_from_move(const Game *game, Move move);

#endif
