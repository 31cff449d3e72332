/* Counts cards to score the most in each round. It never looks at the totals. */
#include "bots/strategy/strategy.h"
#include "engine/model/analysis.h"

Move counter_move(const Game *game) {
    if (game->need == NEED_TARGET)
        return game_aim(game, AIMS_LIKE_COUNTER);
    return game_analysis(game)->hit_worth(game) > 0 ? MOVE_HIT : MOVE_STAY;
}
