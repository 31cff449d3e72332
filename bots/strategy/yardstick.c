/* The fixed opponent that the champion's strength is quoted against. Changing it, or an edition's
 * AIMS_AT_LEADER, voids those figures. */
#include "bots/strategy/strategy.h"
#include "engine/model/analysis.h"

static const int STAYS_AT[RULE_SET_COUNT] = {
    [RULES_CLASSIC] = 25, [RULES_REVISED] = 25, [RULES_VENGEANCE] = 27, [RULES_BRUTAL] = 27};

Move yardstick_move(const Game *game) {
    if (game->need == NEED_TARGET)
        return game_aim(game, AIMS_AT_LEADER);
    bool hits = game_points(game, game->actor) < STAYS_AT[game->rules.set] ||
                game_shield(game, game->actor) != CARD_NONE;
    return hits ? MOVE_HIT : MOVE_STAY;
}
