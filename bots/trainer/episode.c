#include "bots/trainer/episode.h"

#include "bots/strategy/strategy.h"
#include "engine/model/forecast.h"
#include "engine/model/search.h"

#include <string.h>

static const double LAMBDA = 0.9;
static const double STRAY_CHANCE = 0.04;

static Step *add_step(Episode *episode, const Game *game, int marked, Card card) {
    Step *step = &episode->steps[episode->count++];
    *step = (Step){.sample = {.game = *game, .marked = marked, .card = card}};
    return step;
}

static void note(Step *step, const double *expected, const double *reached) {
    memcpy(step->expected, expected, step->sample.game.seats * sizeof(double));
    memcpy(step->reached, reached, step->sample.game.seats * sizeof(double));
}

/* A sample's target is its look-ahead value, plus most of the amount by which the next sample's target beat
 * the estimate of it. That is a lambda-return from which each card's luck has been taken out. */
static void set_targets(Episode *episode) {
    for (int index = episode->count - 1; index >= 0; index--) {
        Step *step = &episode->steps[index];
        bool learns_from_next = index + 1 < episode->count && !step->strayed;
        for (int seat = 0; seat < step->sample.game.seats; seat++) {
            double surprise = learns_from_next ? step[1].sample.target[seat] - step->reached[seat] : 0;
            step->sample.target[seat] = (float)(step->expected[seat] + LAMBDA * surprise);
        }
    }
}

static void draw(Step *step, Game *game, const Outcomes *outcomes, Rng *rng) {
    Card card = rng_card(rng, &game->deck);
    note(step, outcomes->mean, outcomes->after[card]);
    game_draw(game, card, NULL);
}

static Move move_by_model(Step *step, Game *game, const Model *model, Options *options, Rng *rng) {
    search_options(model, game, 1, options);
    int index = rng_unit(rng) < STRAY_CHANCE ? (int)rng_below(rng, (uint32_t)options->count) : options->best;
    step->strayed = index != options->best;
    note(step, options->after[options->best], options->after[index]);
    game_move(game, options->move[index], NULL);
    return options->move[index];
}

/* Hits or stays as it would if every total were 0. Unlike a stray move, this counts towards the targets. */
static Move move_blindly(Step *step, Game *game, const Model *model, Options *options) {
    Game unscored = *game;
    unscored.rules.target = DEFAULT_TARGET;
    for (int seat = 0; seat < game->seats; seat++)
        unscored.players[seat].total = 0;
    search_options(model, &unscored, 1, options);
    int index = options->best;
    search_options(model, game, 1, options);
    note(step, options->after[index], options->after[index]);
    game_move(game, options->move[index], NULL);
    return options->move[index];
}

static void move_by_rival(Step *step, Game *game, const Model *model, const Contestant *rival, Rng *rng) {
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
        Step *step = add_step(episode, &game, model.marked, CARD_NONE);
        if (game.need == NEED_CARD) {
            if (!has_hit)
                search_outcomes(&model, &game, 1, &options.drawn);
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
    set_targets(episode);
}

/* Half of the bots stay at a fixed score, as most first bots do. */
static Contestant pick_ordinary_bot(Rng *rng) {
    uint32_t pick = rng_below(rng, 100);
    if (pick < 50)
        return (Contestant){.stays_at = 19 + (int)rng_below(rng, 7) + (int)rng_below(rng, 7)};
    return (Contestant){.strategy = pick < 70 ? counter_move : racer_move};
}

/* Here a sample is a draw with its card, and the look ahead is the forecast of the draw after it. */
static void watch_draw(Episode *episode, Game *game, const Network *network, Rng *rng) {
    Card card = rng_card(rng, &game->deck);
    Step *step = add_step(episode, game, game->actor, card);
    Forecast forecast;
    forecast_draw(network, game, &forecast);
    for (int seat = 0; seat < game->seats; seat++) {
        step->expected[seat] = forecast.after[seat][card];
        if (episode->count > 1) {
            step[-1].expected[seat] = forecast.mean[seat];
            step[-1].reached[seat] = forecast.after[seat][card];
        }
    }
    game_draw(game, card, NULL);
}

void episode_watch(Episode *episode, Game game, const Network *network, Rng *rng) {
    Contestant bots[MAX_SEATS];
    for (int seat = 0; seat < game.seats; seat++)
        bots[seat] = pick_ordinary_bot(rng);
    for (episode->count = 0; game.need != NEED_NOTHING && episode->count < EPISODE_STEPS;) {
        if (game.need == NEED_CARD)
            watch_draw(episode, &game, network, rng);
        else
            game_move(&game, arena_move(&bots[game.actor], &game, rng), NULL);
    }
    for (int seat = 0; seat < game.seats && game.need == NEED_NOTHING; seat++)
        episode->steps[episode->count - 1].expected[seat] = seat == game_winner(&game);
    set_targets(episode);
}
