/* Seeded positions of every kind, for the analysis tests. */
#ifndef FLIP7_TESTS_POSITIONS_H
#define FLIP7_TESTS_POSITIONS_H

#include "engine/game/game.h"
#include "engine/game/rng.h"
#include "engine/original/cards.h"

/* Plays a game at random under random house rules, and shows `visit` each state, the finished one too. */
static inline void visit_random_game(int seats, bool forfeits, Rng *rng, void (*visit)(const Game *game)) {
    Rules rules = rules_default(rng_below(rng, 2));
    rules.target = (uint16_t)(1 + rng_below(rng, 120));
    for (Card card = rng_below(rng, 2) ? CARD_PLUS_2 : CARD_KINDS; card < CARD_KINDS; card++)
        pile_set(&rules.deck, card, (int)rng_below(rng, FULL_DECK.count[card] + 1U));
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
