/* What a learner sees of a position, and the actions that it answers with. Every table has the layout of the
 * largest, with zeros for the seats that it lacks, so that one network can play at any of them.
 *
 * Each edition has its own layout, in the file of its name, and that is a promise to trained networks. The
 * Python module of the same name gives the entries their names, in the same order. */
#ifndef FLIP7_PYTHON_LAYOUT_H
#define FLIP7_PYTHON_LAYOUT_H

#include "engine/game/edition.h"

/* ACTION_AIM + k is the seat k places after the mover. ACTION_PICK + k * pickable + card is its card. */
enum { ACTION_STAY, ACTION_HIT, ACTION_AIM, ACTION_PICK = ACTION_AIM + MAX_SEATS };

typedef struct {
    const Edition *edition;
    size_t entries;
    int pickable; /* How many kinds, from the first, a move can name. */

    /* Fills in an observation that is all zeros. */
    void (*observe)(const Game *game, int viewer, float *observation);

    /* The edition's part of fields_read: whether its rules can play on from an edited position. */
    bool (*can_play_on)(const Game *game, char cause[CAUSE_SIZE]);
} Layout;

extern const Layout ORIGINAL_LAYOUT, VENGEANCE_LAYOUT;

const Layout *layout_of(const Edition *edition);

static inline size_t layout_actions(const Layout *layout) {
    return ACTION_PICK + MAX_SEATS * (size_t)layout->pickable;
}

/* Two arrays, with a row for each position. */
typedef struct {
    const Layout *layout;
    float *observations;
    int8_t *masks;
} Rows;

/* The position as `viewer` sees it. The mask is empty while another seat is asked. Once the game is over it
 * allows staying, so that a policy can be run on every row. */
void rows_write(const Rows *rows, size_t row, const Game *game, int viewer);

/* MOVE_NONE if the seat that is asked may not take that action. */
Move move_from_action(const Layout *layout, const Game *game, int64_t action);
int action_from_move(const Layout *layout, const Game *game, Move move);

/* For the editions' layouts. Scores count in hundreds, and small counts in tens. */
static const float HUNDREDTH = 0.01F;
static const float TENTH = 0.1F;
static const float PER_SEAT = 1.0F / MAX_SEATS;

/* Ties can keep a game going, so totals and rounds are shown only up to a limit, which gives them bounds. */
enum { SHOWN_PAST_TARGET = 200, SHOWN_ROUNDS = 200 };

static inline int shown_total(const Game *game, int seat) {
    int limit = game->rules.target + SHOWN_PAST_TARGET;
    int total = game->players[seat].total;
    return total > limit ? limit : total < -limit ? -limit : total;
}

static inline int places_after(const Game *game, int viewer, int seat) {
    return seat - viewer + (seat < viewer ? game->seats : 0);
}

/* The entries about the whole table, which every layout has. */
typedef struct {
    float mover, turn, dealing, round, seat_count, variant, target, deck_size;
} TableEntries;

static inline void write_table_entries(const Game *game, int viewer, TableEntries *out) {
    int limit = game->rules.target > SHOWN_ROUNDS ? game->rules.target : SHOWN_ROUNDS;
    if (game_asks(game)) {
        out->mover = (float)places_after(game, viewer, game->actor) * PER_SEAT;
        out->turn = (float)places_after(game, viewer, game->turn) * PER_SEAT;
        out->dealing = (float)(game->phase == PHASE_DEAL);
    }
    out->round = (float)(game->round < limit ? game->round : limit) * TENTH;
    out->seat_count = (float)game->seats * PER_SEAT;
    out->variant = (float)RULE_SETS[game->rules.set].variant;
    out->target = (float)game->rules.target * HUNDREDTH;
    out->deck_size = (float)game->deck.size * HUNDREDTH;
}

static inline void write_pile(const Pile *restrict pile, int kinds, float unit, float *restrict out) {
    for (int card = 0; card < kinds; card++)
        out[card] = (float)pile->count[card] * unit;
}

#endif
