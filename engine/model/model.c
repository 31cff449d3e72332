#include "engine/model/model.h"

#include "engine/model/lookahead.h"

#include <math.h>

void model_chances(const Game *game, double chances[MAX_SEATS]) {
    Model champion = model_champion(game);
    lookahead_position(&champion, game, 0, chances);
}

double model_gain(const Game *game, int seat) {
    return game_analysis(game)->gain(game, seat);
}

bool model_solo_points(const Game *game, double *stay, double *hit) {
    const Analysis *analysis = game_analysis(game);
    *stay = *hit = NAN;
    return game->need != NEED_TURN || !analysis->solo_points || analysis->solo_points(game, stay, hit);
}
