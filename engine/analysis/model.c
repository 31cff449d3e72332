#include "engine/analysis/model.h"

#include <math.h>

static double outlook(const Player *player) {
    double points = player_points(player);
    if (player->status != STATUS_ACTIVE)
        return player->total + points;
    return player->total + fmax(points, 19.3 + 0.3 * points) + 8 * player_holds(player, CARD_SECOND_CHANCE);
}

void model_chances(const Game *game, double chances[MAX_SEATS]) {
    if (game->need == NEED_NOTHING) {
        for (int seat = 0; seat < game->seats; seat++)
            chances[seat] = seat == game_winner(game);
        return;
    }
    double highest = 0;
    for (int seat = 0; seat < game->seats; seat++)
        highest = fmax(highest, outlook(&game->players[seat]));
    double spread = 13.8 * sqrt(0.635 + 0.074 * fmax(0, game->rules.target - highest));
    double sum = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        double logit = fmax(-80, (outlook(&game->players[seat]) - highest) / spread);
        sum += chances[seat] = game_has_forfeited(game, seat) ? 0 : exp(logit);
    }
    for (int seat = 0; seat < game->seats && sum > 0; seat++)
        chances[seat] /= sum;
}
