/* The chance to win under perfect play in a duel's last round, by trying every card and every move. */
#ifndef FLIP7_TESTS_PLAIN_SOLVER_H
#define FLIP7_TESTS_PLAIN_SOLVER_H

#include "engine/game/game.h"

/* A seat's chance in a game whose next round has just begun. */
typedef double LaterRound(const Game *game, int seat);

static inline double plain_solve(const Game *game, int seat, int round, LaterRound *later) {
    if (game->need == NEED_NOTHING)
        return game_winner(game) == seat;
    if (game->round != round)
        return later(game, seat);
    double value = 0;
    if (game->need == NEED_CARD) {
        for (Card card = 0; card < MAX_KINDS; card++) {
            if (game->deck.count[card] == 0)
                continue;
            Game drawn = *game;
            game_draw(&drawn, card, NULL);
            value += game->deck.count[card] * plain_solve(&drawn, seat, round, later) / game->deck.size;
        }
        return value;
    }
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    for (int index = 0; index < count; index++) {
        Game moved = *game;
        game_move(&moved, legal[index], NULL);
        double after = plain_solve(&moved, seat, round, later);
        if (index == 0 || (after > value) == (game->actor == seat))
            value = after;
    }
    return value;
}

#endif
