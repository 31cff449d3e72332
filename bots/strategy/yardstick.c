/* The fixed opponent that the champion's strength is quoted against. Changing it voids those figures. */
#include "bots/strategy/strategy.h"

#include <math.h>

enum { STAY_AT = 25 };

static double worth(const Game *game, int target) {
    bool is_gift = game->card == CARD_SECOND_CHANCE;
    if (target == game->actor)
        return is_gift ? INFINITY : -INFINITY;
    return is_gift ? -standing(game, target) : standing(game, target);
}

Move yardstick_move(const Game *game) {
    if (game->need == NEED_TARGET)
        return best_target(game, worth);
    const Player *player = &game->players[game->actor];
    bool hits = player_points(player) < STAY_AT || player_holds(player, CARD_SECOND_CHANCE);
    return hits ? MOVE_HIT : MOVE_STAY;
}
