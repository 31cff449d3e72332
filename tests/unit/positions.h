/* Seeded positions of every kind, for the analysis tests. */
#ifndef FLIP7_TESTS_POSITIONS_H
#define FLIP7_TESTS_POSITIONS_H

#include "engine/game/edition.h"
#include "engine/game/rng.h"

/* Plays a game at random under random house rules, and shows `visit` each state, the finished one too. */
static inline void visit_random_game(RuleSet set, int seats, bool forfeits, Rng *rng,
                                     void (*visit)(const Game *game)) {
    Rules rules = rules_default(set);
    const Edition *edition = rules_edition(&rules);
    rules.target = (uint16_t)(1 + rng_below(rng, 120));
    for (int card = rng_below(rng, 2) ? 0 : edition->kinds; card < edition->kinds; card++)
        if (edition->cards[card].card_class != CLASS_NUMBER)
            pile_set(&rules.deck, (Card)card, (int)rng_below(rng, rules.deck.count[card] + 1U));
    Game game;
    game_start(&game, &rules, seats, NULL);
    for (visit(&game); game.need != NEED_NOTHING; visit(&game)) {
        Move legal[MAX_LEGAL];
        int count = game_legal(&game, legal);
        if (count == 0)
            game_draw(&game, rng_card(rng, &game.deck), NULL);
        else if (game.need == NEED_TURN)
            game_move(&game, rng_below(rng, 4) ? MOVE_HIT : MOVE_STAY, NULL);
        else
            game_move(&game, legal[rng_below(rng, (uint32_t)count)], NULL);
        if (forfeits && rng_below(rng, 40) == 0)
            game_forfeit(&game, (int)rng_below(rng, game.seats));
    }
}

#endif
