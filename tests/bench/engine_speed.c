/* Games a second of the engine alone: four seats that stay at 25, under the classic rules. */
#include "engine/game/game.h"
#include "engine/game/rng.h"
#include "engine/original/cards.h"
#include "referee/base/now.h"

#include <stdio.h>

enum { GAMES = 200000, SEATS = 4, STAY_AT = 25 };

static void step(Game *game, Rng *rng) {
    Move legal[MAX_LEGAL];
    if (game->need == NEED_CARD) {
        game_draw(game, rng_card(rng, &game->deck), NULL);
    } else if (game->need == NEED_TURN) {
        game_move(game, player_points(&game->players[game->actor]) < STAY_AT ? MOVE_HIT : MOVE_STAY, NULL);
    } else {
        game_legal(game, legal);
        game_move(game, legal[0], NULL);
    }
}

int main(void) {
    Rules rules = rules_default(RULES_CLASSIC);
    Rng rng = {1};
    int64_t started = now();
    for (int number = 0; number < GAMES; number++) {
        Game game;
        for (game_start(&game, &rules, SEATS, NULL); game.need != NEED_NOTHING;)
            step(&game, &rng);
    }
    printf("%.0f\n", GAMES / in_seconds(now() - started));
    return 0;
}
