/* Your Flip 7 bot. Change `choose`. It plays both games, by trying each move many times on a copy of the
 * game, under the referee's own rules: see engine/game/game.h. */
#include "bots/kit/kit.h"
#include "engine/game/rng.h"

#include <limits.h>

enum { ROLLOUTS = 100, STAY_AT = 25 };

/* How everybody is imagined to play. */
static Move plain_move(const Game *game) {
    if (game->need == NEED_TURN)
        return game_points(game, game->actor) < STAY_AT ? MOVE_HIT : MOVE_STAY;
    Move legal[MAX_LEGAL];
    game_legal(game, legal);
    return legal[0];
}

static int lead_of(const Game *game, int me) {
    int rival = game->seats > 1 ? INT_MIN : 0;
    for (int seat = 0; seat < game->seats; seat++)
        if (seat != me && game->players[seat].total > rival)
            rival = game->players[seat].total;
    return game->players[me].total - rival;
}

/* Makes the move on a copy, plays the round out with random cards, and returns the mover's lead. */
static int rollout(const Game *start, Move move, Rng *rng) {
    Game game = *start;
    game_move(&game, move, NULL);
    /* The steps are bounded, since at a crowded table a round can go on for ever. */
    for (int step = 0; step < 1000 && game.round == start->round && game.need != NEED_NOTHING; step++)
        if (game.need == NEED_CARD)
            game_draw(&game, rng_card(rng, &game.deck), NULL);
        else
            game_move(&game, plain_move(&game), NULL);
    return lead_of(&game, start->actor);
}

/* Returns a legal move: MOVE_HIT or MOVE_STAY, a seat or, in the sequel, a card as move_pick makes it. */
static Move choose(const Question *question, void *context) {
    (void)context;
    Move legal[MAX_LEGAL];
    int count = game_legal(&question->position, legal);
    Move best = legal[0];
    long best_sum = LONG_MIN;
    for (int index = 0; index < count; index++) {
        Rng rng = {(uint64_t)question->envelope.rand}; /* So that a seeded run repeats exactly. */
        long sum = 0;
        for (int trial = 0; trial < ROLLOUTS; trial++)
            sum += rollout(&question->position, legal[index], &rng);
        if (sum > best_sum) {
            best_sum = sum;
            best = legal[index];
        }
    }
    return best;
}

int main(void) {
    return kit_run(choose, NULL);
}
