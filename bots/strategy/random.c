/* Picks any legal move. */
#include "bots/strategy/strategy.h"

Move random_move(const Game *game, int64_t rand) {
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    return legal[rand % count];
}
