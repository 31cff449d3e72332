#include "engine/model/lookahead.h"

#include <string.h>

/* A move that trails by this much at one level all but never leads at the next, so it is dropped. */
static const double HOPELESS_GAP = 0.01;

/* A network is poor at guessing whom a card will hit, so a look-ahead never ends on that question. Either the
 * batch plays on by rule of thumb, or each answer is tried here. */
static bool must_try_targets(const Game *game) {
    return game->need == NEED_TARGET && !game_analysis(game)->settles_by_aim;
}

static void try_targets(const Model *model, const Game *game, double *chances) {
    Move targets[MAX_LEGAL];
    double after[MAX_LEGAL][MAX_SEATS];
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

void lookahead_position(const Model *model, const Game *game, int depth, double *chances) {
    size_t size = game->seats * sizeof *chances;
    if (depth == 0 && must_try_targets(game)) {
        try_targets(model, game, chances);
    } else if (depth == 0 || game->need == NEED_NOTHING) {
        batch_of_one(model, game, chances);
    } else if (game->need == NEED_CARD) {
        Outcomes outcomes;
        lookahead_outcomes(model, game, depth, &outcomes);
        memcpy(chances, outcomes.mean, size);
    } else {
        Options options;
        lookahead_options(model, game, depth, &options);
        memcpy(chances, options.after[options.best], size);
    }
}

void lookahead_outcomes(const Model *model, const Game *game, int depth, Outcomes *outcomes) {
    int kinds = game_edition(game)->kinds;
    Batch batch;
    batch_start(&batch, model);
    for (Card card = 0; card < kinds; card++) {
        if (game->deck.count[card] == 0)
            continue;
        Game drawn = *game;
        game_draw(&drawn, card, NULL);
        if (depth == 1 && !must_try_targets(&drawn))
            batch_add(&batch, &drawn, outcomes->after[card]);
        else
            lookahead_position(model, &drawn, depth - 1, outcomes->after[card]);
    }
    batch_finish(&batch);
    for (int seat = 0; seat < game->seats; seat++) {
        double sum = 0;
        for (Card card = 0; card < kinds; card++)
            if (game->deck.count[card] > 0)
                // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the batch fills it in.
                sum += game->deck.count[card] * outcomes->after[card][seat];
        outcomes->mean[seat] = sum / game->deck.size;
    }
}

static void weigh_move(const Model *model, const Game *game, int depth, Options *options, int index) {
    Game moved = *game;
    game_move(&moved, options->move[index], NULL);
    if (options->move[index] == MOVE_HIT) {
        lookahead_outcomes(model, &moved, depth, &options->drawn);
        memcpy(options->after[index], options->drawn.mean, game->seats * sizeof(double));
    } else {
        bool draws = game->need == NEED_TARGET && game_card(game, game->card)->makes_draw;
        lookahead_position(model, &moved, draws ? depth : depth - 1, options->after[index]);
    }
}

/* Notes the best of the moves that are not dropped, and drops those far behind. Returns how many are left. */
static int keep_contenders(Options *options, bool *is_dropped, int seat) {
    int best = -1;
    for (int index = 0; index < options->count; index++)
        if (!is_dropped[index] && (best < 0 || options->after[index][seat] > options->after[best][seat]))
            best = index;
    int left = 0;
    for (int index = 0; index < options->count; index++) {
        is_dropped[index] |= options->after[index][seat] < options->after[best][seat] - HOPELESS_GAP;
        left += !is_dropped[index];
    }
    options->best = best;
    return left;
}

/* Where no move changes the actor's chance, as in a solo game, it plays for points. */
static void break_ties(const Game *game, Options *options) {
    const Analysis *analysis = game_analysis(game);
    for (int index = 1; index < options->count; index++)
        if (options->after[index][game->actor] != options->after[0][game->actor])
            return;
    if (game->need == NEED_TURN) {
        options->best = analysis->gain(game, game->actor) > 0;
    } else if (analysis->settles_by_aim) {
        Move aimed = analysis->aim(game, AIMS_LIKE_RACER);
        for (options->best = 0; options->move[options->best] != aimed;)
            options->best++;
    }
}

void lookahead_options(const Model *model, const Game *game, int depth, Options *options) {
    bool is_dropped[MAX_LEGAL] = {false};
    int contenders = options->count = game_legal(game, options->move);
    for (int level = 1; level <= depth && contenders > 1; level++) {
        for (int index = 0; index < options->count; index++)
            if (!is_dropped[index])
                weigh_move(model, game, level, options, index);
        contenders = keep_contenders(options, is_dropped, game->actor);
    }
    break_ties(game, options);
}
