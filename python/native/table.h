/* One table of an environment, where game follows game. It deals its own cards and plays its bundled rivals,
 * and stops when the caller or a Python policy is to move, or the game is over. It knows nothing of Python.
 */
#ifndef FLIP7_PYTHON_TABLE_H
#define FLIP7_PYTHON_TABLE_H

#include "engine/game/recorded_game.h"
#include "engine/model/luck.h"
#include "python/native/rival.h"

enum { MOST_RIVALS = 256, NO_POLICY = -1 };

/* What the tables of one environment share. */
typedef struct {
    Rules rules;
    int seats;
    bool subtracts_luck;
    int rival_count; /* With none, every seat is the caller's. */
    Rival rivals[MOST_RIVALS];
} Setup;

typedef struct {
    RecordedGame play;
    /* Each game takes its cards' seed from `games`, so its deal owes nothing to the moves of earlier ones. */
    Rng games, cards, dice;
    int learner;     /* The caller's seat, at a table with rivals. */
    int first_rival; /* Which rival sits after the learner. The next ones follow round the table. */
    bool is_opening; /* The caller has yet to be asked in this game. */
    LuckMeter meter;
    double luck_paid[MAX_SEATS];
} Table;

void table_seed(Table *table, const Setup *setup, uint64_t seed);

/* Starts the next game, with the learner one seat further on. A game that ends before the caller is asked
 * anything is dealt again. */
void table_start(Table *table, const Setup *setup);

/* The move must be legal, or MOVE_NONE for the first legal one. */
void table_move(Table *table, const Setup *setup, Move move);

/* Which policy is to move, or NO_POLICY. */
int table_awaited_policy(const Table *table, const Setup *setup);

static inline bool table_is_over(const Table *table) {
    return table->play.game.need == NEED_NOTHING;
}

/* What a seat has earned since the last call: 1 for the win, less the luck of the draws if that is wanted. */
static inline double table_take_reward(Table *table, const Setup *setup, int seat) {
    double reward = table_is_over(table) && game_winner(&table->play.game) == seat;
    if (setup->subtracts_luck) {
        reward -= table->meter.luck[seat] - table->luck_paid[seat];
        table->luck_paid[seat] = table->meter.luck[seat];
    }
    return reward;
}

#endif
