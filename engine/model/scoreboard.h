/* A rough reading of the scoreboard, for rules of thumb. */
#ifndef FLIP7_MODEL_SCOREBOARD_H
#define FLIP7_MODEL_SCOREBOARD_H

#include "engine/game/game.h"

enum { USUAL_HAND_POINTS = 20 };

/* Where a seat is likely to stand after this round. */
static inline int scoreboard_outlook(const Game *game, int seat) {
    int points = game_points(game, seat);
    bool will_draw = game_is_active(game, seat) && points < USUAL_HAND_POINTS;
    return game->players[seat].total + (will_draw ? USUAL_HAND_POINTS : points);
}

/* The highest of those among the actor's rivals, and at least 0. */
static inline int scoreboard_best_rival(const Game *game) {
    int best = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        int outlook = seat == game->actor ? 0 : scoreboard_outlook(game, seat);
        best = outlook > best ? outlook : best;
    }
    return best;
}

#endif
