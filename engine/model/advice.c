#include "engine/model/advice.h"

#include "engine/model/lookahead.h"

void advice_at_depth(const Game *game, int depth, Advice *advice) {
    *advice = (Advice){0};
    if (!game_asks(game))
        return;
    Options options;
    Model champion = model_champion(game);
    lookahead_options(&champion, game, depth, &options);
    advice->count = options.count;
    advice->best = options.best;
    for (int index = 0; index < options.count; index++) {
        advice->move[index] = options.move[index];
        advice->win[index] = options.after[index][game->actor];
    }
}

void advice_for(const Game *game, Advice *advice) {
    advice_at_depth(game, 1, advice);
}
