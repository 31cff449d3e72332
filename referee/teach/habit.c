#include "referee/teach/habit.h"

#include "engine/original/cards.h"

/* More than an ordinary good round makes up. */
enum { FAR = 30 };

const HabitName MISSTEP_NAMES[MISSTEPS] = {
    [MISSTEP_STAY] = {"stay", "stays too early"},
    [MISSTEP_HIT] = {"hit", "hits too long"},
    [MISSTEP_FREEZE] = {"freeze", "misplays Freeze"},
    [MISSTEP_FLIP_THREE] = {"flip_three", "misplays Flip Three"},
    [MISSTEP_SECOND_CHANCE] = {"second_chance", "misplays Second Chance"},
};

const HabitName SITUATION_NAMES[SITUATIONS] = {
    [SITUATION_BEHIND] = {"behind", "when far behind"},
    [SITUATION_CLOSE] = {"close", "in a close game"},
    [SITUATION_AHEAD] = {"ahead", "when far ahead"},
    [SITUATION_ENDGAME] = {"endgame", "in the endgame"},
};

static int score(const Game *game, int seat) {
    return game->players[seat].total + player_points(&game->players[seat]);
}

static Situation situation_of(const Game *game) {
    int own = score(game, game->actor);
    int best_rival = 0;
    for (int seat = 0; seat < game->seats; seat++)
        if (seat != game->actor && !game_has_forfeited(game, seat) && score(game, seat) > best_rival)
            best_rival = score(game, seat);
    if (own >= game->rules.target || best_rival >= game->rules.target)
        return SITUATION_ENDGAME;
    return best_rival - own >= FAR   ? SITUATION_BEHIND
           : own - best_rival >= FAR ? SITUATION_AHEAD
                                     : SITUATION_CLOSE;
}

Habit habit_at_risk(const Game *game, Move best) {
    Misstep misstep = best == MOVE_HIT    ? MISSTEP_STAY
                      : best == MOVE_STAY ? MISSTEP_HIT
                                          : (Misstep)(MISSTEP_FREEZE + game->card - CARD_FREEZE);
    return (Habit){misstep, situation_of(game)};
}
