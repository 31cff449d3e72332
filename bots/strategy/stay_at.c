/* Hits until the hand is worth `points`, and gives action cards to the first seat offered. */
#include "bots/strategy/strategy.h"

Move stay_at_move(const Game *game, long points) {
    if (game->need == NEED_TURN)
        return player_points(&game->players[game->actor]) < points ? MOVE_HIT : MOVE_STAY;
    Move legal[MAX_SEATS];
    game_legal(game, legal);
    return legal[0];
}
