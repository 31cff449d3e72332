#include "tests/tuning/racer.h"

#include "bots/strategy/strategy.h"
#include "engine/original/odds.h"

#include <math.h>

const double USUAL_NUMBERS[RACER_NUMBERS] = {
    [URGENCY] = 3,    [SAFE_LEAD] = 8,     [USUAL_HAND] = 20, [HORIZON] = 30,
    [FLIP_THREE] = 3, [IDLE_FREEZE] = 0.1, [THREAT] = 20,     [SELFISHNESS] = 1,
};

static double outlook(const Game *game, int seat, const double *numbers) {
    double points = player_points(&game->players[seat]);
    return game->players[seat].total +
           (game_is_active(game, seat) ? fmax(points, numbers[USUAL_HAND]) : points);
}

static double best_rival_outlook(const Game *game, const double *numbers) {
    double best = 0;
    for (int seat = 0; seat < game->seats; seat++)
        if (seat != game->actor)
            best = fmax(best, outlook(game, seat, numbers));
    return best;
}

static double extra_gain(const Game *game, const double *numbers) {
    const Player *me = &game->players[game->actor];
    return numbers[FIVE_CARDS] * (me->number_count == 5) + numbers[SIX_CARDS] * (me->number_count == 6) +
           numbers[DOUBLED] * player_holds(me, CARD_X2) + numbers[PER_POINT] * (player_points(me) - 25) +
           numbers[PER_RIVAL] * (__builtin_popcount(game->active) - 1) +
           numbers[PER_ROUND] * (game->round - 5);
}

static bool hits(const Game *game, const double *numbers) {
    double target = game->rules.target;
    double mine = game_standing(game, game->actor);
    double rival = best_rival_outlook(game, numbers);
    if (mine < target && odds_bust(game, game->actor) == 0)
        return true;
    if (rival >= target - numbers[ALARM] && rival + numbers[CHASE] >= mine)
        return true;
    if (mine >= target && mine >= rival + numbers[SAFE_LEAD])
        return false;
    double deficit = (rival - mine) / (fmax(0, target - fmax(rival, mine)) + numbers[HORIZON]);
    double urgency = numbers[URGENCY] + (deficit < 0 ? numbers[CAUTION] : 0);
    return odds_gain(game, game->actor) + extra_gain(game, numbers) + urgency * deficit > numbers[MARGIN];
}

static double worth(const Game *game, int target, const double *numbers) {
    double gain = odds_gain(game, target);
    double effect = game->card == CARD_FLIP_THREE ? gain - numbers[FLIP_THREE] : 1;
    if (game->card == CARD_FREEZE)
        effect = gain > 0 ? -gain : -gain * numbers[IDLE_FREEZE];
    if (target == game->actor)
        return effect * numbers[SELFISHNESS];
    double behind = best_rival_outlook(game, numbers) - outlook(game, target, numbers);
    return -effect * numbers[THREAT] / (numbers[THREAT] + behind);
}

Move open_racer_move(const Game *game, const double numbers[RACER_NUMBERS]) {
    if (game->need == NEED_TURN)
        return hits(game, numbers) ? MOVE_HIT : MOVE_STAY;
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    Move best = legal[0];
    for (int index = 1; index < count; index++)
        if (worth(game, legal[index], numbers) > worth(game, best, numbers))
            best = legal[index];
    return best;
}
