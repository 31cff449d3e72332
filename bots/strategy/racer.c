/* Counts cards like `counter`, and plays the scoreboard too: it banks a win, gambles when a rival is about to
 * finish, and saves its attacks for the leaders. */
#include "bots/strategy/strategy.h"
#include "engine/model/analysis.h"
#include "engine/model/scoreboard.h"

const Temper RACER_TEMPER = {.margin = 0, .urgency = 3, .safe_lead = 8};

bool racer_hits(const Game *game, const Temper *temper) {
    const Analysis *analysis = game_analysis(game);
    int mine = game_standing(game, game->actor);
    int rival = scoreboard_best_rival(game);
    if (analysis->bust(game, game->actor) == 0 && mine < game->rules.target)
        return true;
    if (rival >= game->rules.target && rival >= mine)
        return true;
    if (mine >= game->rules.target && mine >= rival + temper->safe_lead)
        return false;
    /* A deficit is worth a poor bet, the more so the less time is left to make it up. */
    int left = game->rules.target - (rival > mine ? rival : mine);
    double urgency = (double)(rival - mine) / ((left > 0 ? left : 0) + 30);
    return analysis->hit_worth(game) + temper->urgency * urgency > temper->margin;
}

Move racer_move(const Game *game) {
    if (game->need == NEED_TARGET)
        return game_aim(game, AIMS_LIKE_RACER);
    return racer_hits(game, &RACER_TEMPER) ? MOVE_HIT : MOVE_STAY;
}
