/* The decisions of seeded games between champions, one after another. */
#ifndef FLIP7_TESTS_DECISIONS_H
#define FLIP7_TESTS_DECISIONS_H

#include "engine/game/edition.h"
#include "engine/game/rng.h"
#include "engine/model/advice.h"

/* Set the first four. The games take turns between the edition's rule sets, and between the table sizes. */
typedef struct {
    const Edition *edition;
    int fewest_seats, most_seats;
    Rng rng;
    Game game;     /* It asks a question. */
    Advice advice; /* The champion's answer. */
    long games, count;
} Decisions;

static inline void decisions_start_game(Decisions *decisions) {
    RuleSet set = 0;
    while (RULE_SETS[set].edition != decisions->edition ||
           RULE_SETS[set].variant != decisions->games % MAX_VARIANTS)
        set++;
    Rules rules = rules_default(set);
    int sizes = decisions->most_seats - decisions->fewest_seats + 1;
    int seats = decisions->fewest_seats + (int)(decisions->games++ / MAX_VARIANTS % sizes);
    game_start(&decisions->game, &rules, seats, NULL);
}

static inline void decisions_next(Decisions *decisions) {
    Game *game = &decisions->game;
    if (decisions->count++ > 0)
        game_move(game, decisions->advice.move[decisions->advice.best], NULL);
    while (!game_asks(game))
        if (decisions->games == 0 || game->need == NEED_NOTHING)
            decisions_start_game(decisions);
        else
            game_draw(game, rng_card(&decisions->rng, &game->deck), NULL);
    advice_for(game, &decisions->advice);
}

/* The sorts of last round that are solved. */
typedef enum { SORT_CHASE, SORT_RACE, SORT_OTHER } Sort;

/* In a chase the rival is out of the round at the target. In a race both are drawing, each holds three
 * numbers or more, and each would reach the target by staying. The game must be a duel. */
static inline Sort sort_of(const Game *game) {
    if (game_standing(game, !game->actor) < game->rules.target)
        return SORT_OTHER;
    if (!game_is_active(game, !game->actor))
        return SORT_CHASE;
    bool is_race = game_is_active(game, game->actor) &&
                   game_standing(game, game->actor) >= game->rules.target &&
                   game->players[0].number_count >= 3 && game->players[1].number_count >= 3;
    return is_race ? SORT_RACE : SORT_OTHER;
}

#endif
