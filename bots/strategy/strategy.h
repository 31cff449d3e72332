/* The rule-of-thumb strategies, apart from their programs so that the trainer's tools can play them too.
 * Each returns a legal answer for game->actor. */
#ifndef FLIP7_STRATEGY_H
#define FLIP7_STRATEGY_H

#include "engine/rules/game.h"

Move counter_move(const Game *game);
Move racer_move(const Game *game);
Move yardstick_move(const Game *game);

/* A seat's total if the round ended now. */
static inline int standing(const Game *game, int seat) {
    return game->players[seat].total + player_points(&game->players[seat]);
}

/* The legal target for which `worth` is highest, the first among equals. */
static inline Move best_target(const Game *game, double (*worth)(const Game *game, int target)) {
    Move legal[MAX_SEATS];
    int count = game_legal(game, legal);
    Move best = legal[0];
    for (int index = 1; index < count; index++)
        if (worth(game, legal[index]) > worth(game, best))
            best = legal[index];
    return best;
}

#endif
