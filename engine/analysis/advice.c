#include "engine/analysis/advice.h"

#include "engine/analysis/model.h"

static double chance_after(const Game *game, Move move) {
    double chances[MAX_SEATS];
    Game moved = *game;
    game_move(&moved, move, NULL);
    if (moved.need != NEED_CARD) {
        model_chances(&moved, chances);
        return chances[game->actor];
    }
    double sum = 0;
    for (Card card = 0; card < CARD_KINDS; card++) {
        if (moved.deck.count[card] == 0)
            continue;
        Game drawn = moved;
        game_draw(&drawn, card, NULL);
        model_chances(&drawn, chances);
        sum += moved.deck.count[card] * chances[game->actor];
    }
    return sum / moved.deck.size;
}

void advice_for(const Game *game, Advice *advice) {
    advice->count = game_legal(game, advice->move);
    advice->best = 0;
    for (int index = 0; index < advice->count; index++) {
        advice->win[index] = chance_after(game, advice->move[index]);
        if (advice->win[index] > advice->win[advice->best])
            advice->best = index;
    }
}
