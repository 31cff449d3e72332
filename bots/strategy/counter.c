/* Counts cards to score the most in each round. It never looks at the totals. */
#include "bots/strategy/strategy.h"
#include "engine/original/odds.h"

/* About how many points the card would bring its target. */
static double effect(const Game *game, int target) {
    double gain = odds_gain(game, target);
    if (game->card == CARD_FREEZE)
        return -gain;
    return game->card == CARD_FLIP_THREE ? gain - 3 : 1;
}

static double worth(const Game *game, int target) {
    return target == game->actor ? effect(game, target) : -effect(game, target) / (game->seats - 1);
}

Move counter_move(const Game *game) {
    if (game->need == NEED_TARGET)
        return best_target(game, worth);
    return odds_gain(game, game->actor) > 0 ? MOVE_HIT : MOVE_STAY;
}
