#include "engine/model/rollout.h"

#include "engine/game/recorded_game.h"
#include "engine/game/rng.h"
#include "engine/model/lookahead.h"

#include <math.h>

/* A win in a trial's units. The products of a million trials then fit in 64 bits with room to spare. */
enum { WIN = 1 << 18 };

typedef struct {
    uint64_t deal;
    int32_t round;
    uint8_t draws[MAX_SEATS];
} Deck;

/* As in the referee's dealing, a draw depends on the round, the seat and its count of draws, and names one
 * copy in the full deck. So after different moves most draws still give the same card. */
static Card next_card(Deck *deck, const Game *game) {
    if (deck->round != game->round)
        *deck = (Deck){.deal = deck->deal, .round = game->round};
    Rng place = {deck->deal +
                 ((uint64_t)game->round << 16 | (uint64_t)game->actor << 8 | deck->draws[game->actor]++)};
    Rng rng = {rng_next(&place)};
    const Pile *full = &game->rules.deck;
    for (;;) {
        unsigned copy = rng_below(&rng, full->size);
        Card card = 0;
        while (copy >= full->count[card])
            copy -= full->count[card++];
        if (copy < game->deck.count[card])
            return card;
    }
}

Playout rollout_play(const Game *game, Move move, uint64_t deal) {
    Model champion = model_champion(game);
    RecordedGame play = {.game = *game};
    Deck deck = {.deal = deal, .round = game->round};
    Options options;
    bool knows_outcomes = false; /* Of the card that is due: choosing to hit has worked them out already. */
    double luck = 0;
    recorded_game_move(&play, move);
    for (Need need; (need = recorded_game_need(&play)) != NEED_NOTHING;) {
        if (need != NEED_CARD) {
            lookahead_options(&champion, &play.game, 1, &options);
            knows_outcomes = options.move[options.best] == MOVE_HIT;
            recorded_game_move(&play, options.move[options.best]);
            continue;
        }
        if (!knows_outcomes)
            lookahead_outcomes(&champion, &play.game, 1, &options.drawn);
        knows_outcomes = false;
        Card card = next_card(&deck, &play.game);
        luck += options.drawn.after[card][game->actor] - options.drawn.mean[game->actor];
        recorded_game_draw(&play, card);
    }
    return (Playout){game_winner(&play.game) == game->actor, luck};
}

void rollout_trial(const Game *game, uint64_t seed, int64_t number, Trial *trial) {
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    uint64_t deal = rng_next(&(Rng){seed + (uint64_t)number});
    *trial = (Trial){0};
    for (int index = 0; index < count; index++) {
        Playout playout = rollout_play(game, legal[index], deal);
        trial->values[index] = (int32_t)floor(WIN * (playout.has_won - playout.luck) + 0.5);
    }
}

void rollouts_add(Rollouts *rollouts, const Trial *trial) {
    rollouts->trials++;
    for (int move = 0; move < rollouts->moves; move++) {
        rollouts->sums[move] += trial->values[move];
        for (int other = 0; other < rollouts->moves; other++)
            rollouts->products[move][other] += (int64_t)trial->values[move] * trial->values[other];
    }
}

double rollouts_win(const Rollouts *rollouts, int move) {
    return (double)rollouts->sums[move] / (double)rollouts->trials / WIN;
}

static double margin_of(int64_t trials, int64_t sum, int64_t squares) {
    if (trials < 2)
        return NAN;
    double count = (double)trials;
    double variance = ((double)squares - (double)sum * (double)sum / count) / (count - 1);
    /* Student's t for 97.5%, as a series in one over the degrees of freedom. */
    double per = 1 / (count - 1);
    double t = 1.96 + per * (2.37 + per * (2.82 + per * (2.56 + per * 3.0)));
    return variance > 0 ? t * sqrt(variance / count) / WIN : 0;
}

double rollouts_margin(const Rollouts *rollouts, int move) {
    return margin_of(rollouts->trials, rollouts->sums[move], rollouts->products[move][move]);
}

double rollouts_gap_margin(const Rollouts *rollouts, int move, int other) {
    return margin_of(rollouts->trials, rollouts->sums[move] - rollouts->sums[other],
                     rollouts->products[move][move] + rollouts->products[other][other] -
                         2 * rollouts->products[move][other]);
}
