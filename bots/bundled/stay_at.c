/* Hits until the hand is worth N points (25 unless told), and gives action cards to the first seat offered.
 */
#include "bots/kit/kit.h"

#include <stdio.h>
#include <stdlib.h>

static Move choose(const Question *question, void *context) {
    const long *threshold = context;
    const Game *game = &question->position;
    if (game->need == NEED_TURN)
        return player_points(&game->players[game->actor]) < *threshold ? MOVE_HIT : MOVE_STAY;
    Move legal[MAX_SEATS];
    game_legal(game, legal);
    return legal[0];
}

int main(int argc, char **argv) {
    char *end = NULL;
    long threshold = argc > 1 ? strtol(argv[1], &end, 10) : 25;
    if (argc > 2 || threshold < 0 || (end && (end == argv[1] || *end))) {
        fputs("stay-at takes one whole number of points, as in 'stay-at 25'\n", stderr);
        return 2;
    }
    return kit_run(choose, &threshold);
}
