/* Counts cards like `counter`, and plays the scoreboard too: it banks a win, gambles when a rival is about to
 * finish, and saves its attacks for the leaders. */
#include "bots/strategy/strategy.h"
#include "engine/original/odds.h"

enum { USUAL_HAND = 20 };

const Temper RACER_TEMPER = {.margin = 0, .urgency = 3, .safe_lead = 8};

/* Where a seat is likely to stand after this round. */
static int outlook(const Game *game, int seat) {
    int points = player_points(&game->players[seat]);
    bool will_draw = game_is_active(game, seat) && points < USUAL_HAND;
    return game->players[seat].total + (will_draw ? USUAL_HAND : points);
}

static int best_rival_outlook(const Game *game) {
    int best = 0;
    for (int seat = 0; seat < game->seats; seat++)
        if (seat != game->actor && outlook(game, seat) > best)
            best = outlook(game, seat);
    return best;
}

bool racer_hits(const Game *game, const Temper *temper) {
    int mine = standing(game, game->actor);
    int rival = best_rival_outlook(game);
    if (odds_bust(game, game->actor) == 0 && mine < game->rules.target)
        return true;
    if (rival >= game->rules.target && rival >= mine)
        return true;
    if (mine >= game->rules.target && mine >= rival + temper->safe_lead)
        return false;
    /* A deficit is worth a poor bet, the more so the less time is left to make it up. */
    int left = game->rules.target - (rival > mine ? rival : mine);
    double urgency = (double)(rival - mine) / ((left > 0 ? left : 0) + 30);
    return odds_gain(game, game->actor) + temper->urgency * urgency > temper->margin;
}

/* About how many points the card would bring its target. */
static double effect(const Game *game, int target) {
    double gain = odds_gain(game, target);
    if (game->card == CARD_FREEZE)
        return gain > 0 ? -gain : -gain / 10;
    return game->card == CARD_FLIP_THREE ? gain - 3 : 1;
}

static double worth(const Game *game, int target) {
    if (target == game->actor)
        return effect(game, target);
    double threat = 20.0 / (20 + best_rival_outlook(game) - outlook(game, target));
    return -effect(game, target) * threat;
}

Move racer_move(const Game *game) {
    if (game->need == NEED_TARGET)
        return best_target(game, worth);
    return racer_hits(game, &RACER_TEMPER) ? MOVE_HIT : MOVE_STAY;
}
