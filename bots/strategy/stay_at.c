/* Hits until the hand is worth `points`, and answers any target with the first move offered. */
#include "bots/strategy/strategy.h"

Move stay_at_move(const Game *game, long points) {
    if (game->need == NEED_TURN)
        return game_points(game, game->actor) < points ? MOVE_HIT : MOVE_STAY;
    Move legal[MAX_LEGAL];
    game_legal(game, legal);
    return legal[0];
}
