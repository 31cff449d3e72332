#include "python/native/rival.h"

#include "bots/strategy/strategy.h"
#include "engine/model/advice.h"

bool rival_is_valid(Rival rival) {
    if (rival.kind == RIVAL_CHAMPION)
        return rival.setting >= 1 && rival.setting <= ADVICE_MAX_DEPTH;
    return rival.kind >= RIVAL_POLICY && rival.kind < RIVAL_CHAMPION && rival.setting >= 0;
}

static Move champion_move(const Game *game, int depth) {
    Advice advice;
    advice_at_depth(game, depth, &advice);
    return advice.move[advice.best];
}

Move rival_move(Rival rival, const Game *game, Rng *dice) {
    switch (rival.kind) {
    case RIVAL_RANDOM:
        return random_move(game, rng_below(dice, INT32_MAX));
    case RIVAL_STAY_AT:
        return stay_at_move(game, rival.setting);
    case RIVAL_COUNTER:
        return counter_move(game);
    case RIVAL_RACER:
        return racer_move(game);
    default:
        return champion_move(game, rival.setting);
    }
}
