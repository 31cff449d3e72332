#include "engine/model/lookahead.h"

#include "engine/original/odds.h"

#include <string.h>

/* A move that trails by this much at one level all but never leads at the next, so it is not searched. */
static const double HOPELESS_GAP = 0.01;

/* The network is poor at guessing whom an action card will hit, so a search never ends on that question. */
static void try_targets(const Model *model, const Game *game, double *chances) {
    Move targets[MAX_SEATS];
    double after[MAX_SEATS][MAX_SEATS];
    int count = game_legal(game, targets);
    Batch batch;
    batch_start(&batch, model);
    for (int index = 0; index < count; index++) {
        Game moved = *game;
        game_move(&moved, targets[index], NULL);
        batch_add(&batch, &moved, after[index]);
    }
    batch_finish(&batch);
    int best = 0;
    for (int index = 1; index < count; index++)
        best = after[index][game->actor] > after[best][game->actor] ? index : best;
    memcpy(chances, after[best], game->seats * sizeof *chances);
}

void search_position(const Model *model, const Game *game, int depth, double *chances) {
    size_t size = game->seats * sizeof *chances;
    if (depth == 0 && game->need == NEED_TARGET) {
        try_targets(model, game, chances);
    } else if (depth == 0 || game->need == NEED_NOTHING) {
        batch_of_one(model, game, chances);
    } else if (game->need == NEED_CARD) {
        Outcomes outcomes;
        search_outcomes(model, game, depth, &outcomes);
        memcpy(chances, outcomes.mean, size);
    } else {
        Options options;
        search_options(model, game, depth, &options);
        memcpy(chances, options.after[options.best], size);
    }
}

void search_outcomes(const Model *model, const Game *game, int depth, Outcomes *outcomes) {
    Batch batch;
    batch_start(&batch, model);
    for (Card card = 0; card < CARD_KINDS; card++) {
        if (game->deck.count[card] == 0)
            continue;
        Game drawn = *game;
        game_draw(&drawn, card, NULL);
        if (depth == 1 && drawn.need != NEED_TARGET)
            batch_add(&batch, &drawn, outcomes->after[card]);
        else
            search_position(model, &drawn, depth - 1, outcomes->after[card]);
    }
    batch_finish(&batch);
    for (int seat = 0; seat < game->seats; seat++) {
        double sum = 0;
        for (Card card = 0; card < CARD_KINDS; card++)
            if (game->deck.count[card] > 0)
                sum += game->deck.count[card] * outcomes->after[card][seat];
        outcomes->mean[seat] = sum / game->deck.size;
    }
}

static void weigh_move(const Model *model, const Game *game, int depth, Options *options, int index) {
    Game moved = *game;
    game_move(&moved, options->move[index], NULL);
    if (options->move[index] == MOVE_HIT) {
        search_outcomes(model, &moved, depth, &options->drawn);
        memcpy(options->after[index], options->drawn.mean, game->seats * sizeof(double));
    } else {
        search_position(model, &moved, game->card == CARD_FLIP_THREE ? depth : depth - 1,
                        options->after[index]);
    }
}

/* Drops from `moves` (a bit for each index) those that are far behind the best, which it notes. */
static uint32_t keep_contenders(Options *options, uint32_t moves, int seat) {
    options->best = __builtin_ctz(moves);
    for (int index = 0; index < options->count; index++)
        if ((moves >> index) & 1U && options->after[index][seat] > options->after[options->best][seat])
            options->best = index;
    for (int index = 0; index < options->count; index++)
        if (options->after[index][seat] < options->after[options->best][seat] - HOPELESS_GAP)
            moves &= ~(1U << index);
    return moves;
}

void search_options(const Model *model, const Game *game, int depth, Options *options) {
    int seat = game->actor;
    options->count = game_legal(game, options->move);
    uint32_t moves = (1U << options->count) - 1;
    for (int level = 1; level <= depth && (moves & (moves - 1)); level++) {
        for (int index = 0; index < options->count; index++)
            if ((moves >> index) & 1U)
                weigh_move(model, game, level, options, index);
        moves = keep_contenders(options, moves, seat);
    }
    /* With the winner settled, as in a solo game, play for points. */
    if (game->need == NEED_TURN && options->after[0][seat] == options->after[1][seat])
        options->best = odds_gain(game, seat) > 0;
}
