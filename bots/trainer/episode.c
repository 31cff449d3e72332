#include "bots/trainer/episode.h"

#include "bots/trainer/style.h"
#include "engine/model/lookahead.h"

#include <string.h>

/* Lambda. A forecaster's steps are all draws, and less noise serves it better than a longer view. */
static const double PLAYING_LAMBDA = 0.9;
static const double WATCHING_LAMBDA = 0.75;
static const double STRAY_CHANCE = 0.04;

static Moment *add_step(Episode *episode, const Game *game, int marked, Card card) {
    Moment *step = &episode->steps[episode->count++];
    step->sample.game = *game;
    step->sample.marked = marked;
    step->sample.card = card;
    step->strayed = step->is_dull = false;
    memset(step->reached, 0, sizeof step->reached);
    return step;
}

static void note(Moment *step, const double *expected, const double *reached) {
    memcpy(step->expected, expected, step->sample.game.seats * sizeof(double));
    memcpy(step->reached, reached, step->sample.game.seats * sizeof(double));
}

/* A sample's target is its look-ahead value, plus most of the amount by which the next sample's target beat
 * the estimate of it. That is a lambda-return from which each card's luck has been taken out. */
static void set_targets(Episode *episode, double lambda) {
    for (int index = episode->count - 1; index >= 0; index--) {
        Moment *step = &episode->steps[index];
        bool learns_from_next = index + 1 < episode->count && !step->strayed;
        for (int seat = 0; seat < step->sample.game.seats; seat++) {
            double surprise = learns_from_next ? step[1].sample.target[seat] - step->reached[seat] : 0;
            step->sample.target[seat] = (float)(step->expected[seat] + lambda * surprise);
        }
    }
}

static void draw(Moment *step, Game *game, const Outcomes *outcomes, Rng *rng) {
    Card card = rng_card(rng, &game->deck);
    note(step, outcomes->mean, outcomes->after[card]);
    game_draw(game, card, NULL);
}

static Move move_by_model(Moment *step, Game *game, const Model *model, Options *options, Rng *rng) {
    lookahead_options(model, game, 1, options);
    int index = rng_unit(rng) < STRAY_CHANCE ? (int)rng_below(rng, (uint32_t)options->count) : options->best;
    step->strayed = index != options->best;
    note(step, options->after[options->best], options->after[index]);
    game_move(game, options->move[index], NULL);
    return options->move[index];
}

/* Hits or stays as it would if every total were 0. Unlike a stray move, this counts towards the targets. */
static Move move_blindly(Moment *step, Game *game, const Model *model, Options *options) {
    Game unscored = *game;
    unscored.rules.target = DEFAULT_TARGET;
    for (int seat = 0; seat < game->seats; seat++)
        unscored.players[seat].total = 0;
    lookahead_options(model, &unscored, 1, options);
    int index = options->best;
    lookahead_options(model, game, 1, options);
    note(step, options->after[index], options->after[index]);
    game_move(game, options->move[index], NULL);
    return options->move[index];
}

static void move_by_rival(Moment *step, Game *game, const Model *model, const Contestant *rival, Rng *rng) {
    double chances[MAX_SEATS];
    game_move(game, arena_move(rival, game, rng), NULL);
    batch_of_one(model, game, chances);
    note(step, chances, chances);
}

void episode_play(Episode *episode, Game game, const Network *network, const Contestant *rival,
                  uint32_t blind, Rng *rng) {
    Model model = {network, rival ? (int)rng_below(rng, game.seats) : NO_SEAT};
    Options options;
    bool has_hit = false;
    for (episode->count = 0; game.need != NEED_NOTHING && episode->count < EPISODE_STEPS;) {
        Moment *step = add_step(episode, &game, model.marked, CARD_NONE);
        if (game.need == NEED_CARD) {
            if (!has_hit)
                lookahead_outcomes(&model, &game, 1, &options.drawn);
            draw(step, &game, &options.drawn, rng);
            step->is_dull = has_hit;
            has_hit = false;
        } else if (game.need == NEED_TURN && (blind >> game.actor) & 1U) {
            has_hit = move_blindly(step, &game, &model, &options) == MOVE_HIT;
        } else if (!rival || model.marked == game.actor) {
            has_hit = move_by_model(step, &game, &model, &options, rng) == MOVE_HIT;
        } else {
            move_by_rival(step, &game, &model, rival, rng);
        }
    }
    set_targets(episode, PLAYING_LAMBDA);
}

/* Here a sample is a draw with its card, and the look ahead is the forecast of the draw after it. */
static void watch_draw(Episode *episode, const Game *game, Card card, const Habits *habits,
                       const Forecaster *forecaster) {
    Moment *step = add_step(episode, game, game->actor, card);
    memcpy(step->sample.habits, habits, game->seats * sizeof *habits);
    Forecast forecast;
    forecast_draw(forecaster, game, habits, &forecast);
    for (int seat = 0; seat < game->seats; seat++) {
        step->expected[seat] = forecast.after[seat][card];
        if (episode->count > 1) {
            step[-1].expected[seat] = forecast.mean[seat];
            step[-1].reached[seat] = forecast.after[seat][card];
        }
    }
}

void episode_watch(Episode *episode, Game game, const Forecaster *forecaster, Stage first, Rng *rng) {
    Style styles[MAX_SEATS];
    Habits habits[MAX_SEATS] = {0};
    styles_pick(styles, game.seats, rng);
    for (episode->count = 0; game.need != NEED_NOTHING && episode->count < EPISODE_STEPS;) {
        if (game.need == NEED_CARD) {
            Card card = rng_card(rng, &game.deck);
            if (episode->count > 0 || forecast_stage(&game) >= first)
                watch_draw(episode, &game, card, habits, forecaster);
            game_draw(&game, card, NULL);
        } else {
            Move move = style_move(&styles[game.actor], &game, rng_below(rng, INT32_MAX));
            game_analysis(&game)->note_move(&habits[game.actor], &game, move);
            game_move(&game, move, NULL);
        }
    }
    for (int seat = 0; seat < game.seats && game.need == NEED_NOTHING && episode->count > 0; seat++)
        episode->steps[episode->count - 1].expected[seat] = seat == game_winner(&game);
    set_targets(episode, WATCHING_LAMBDA);
}
