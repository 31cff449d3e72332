#include "bots/trainer/arena.h"

#include "bots/strategy/strategy.h"
#include "engine/model/lookahead.h"
#include "engine/model/luck.h"

#include <assert.h>
#include <math.h>
#include <string.h>

const Edition *arena_edition(const char *name) {
    const Edition *const *edition = EDITIONS;
    while (*edition && strcmp((*edition)->name, name) != 0)
        edition++;
    return *edition;
}

Rules arena_rules(const Edition *edition, int variant) {
    RuleSet set = 0;
    while (set + 1 < RULE_SET_COUNT &&
           (RULE_SETS[set].edition != edition || RULE_SETS[set].variant != variant))
        set++;
    return rules_default(set);
}

Contestant arena_contestant(const char *name) {
    const Contestant known[] = {
        {.name = "random"},
        {.name = "stay-at", .stays_at = USUAL_STAY_AT},
        {.name = "counter", .strategy = counter_move},
        {.name = "racer", .strategy = racer_move},
        {.name = "yardstick", .strategy = yardstick_move},
        {.name = "champion", .depth = 1},
    };
    size_t index = 0;
    while (index + 1 < sizeof known / sizeof *known && strcmp(known[index].name, name) != 0)
        index++;
    assert(strcmp(known[index].name, name) == 0);
    return known[index];
}

Move arena_move(const Contestant *contestant, const Game *game, Rng *rng) {
    if (contestant->depth > 0) {
        Model model = {contestant->network ? contestant->network : game_analysis(game)->champion,
                       contestant->marks_itself ? game->actor : NO_SEAT};
        Options options;
        lookahead_options(&model, game, contestant->depth, &options);
        return options.move[options.best];
    }
    if (contestant->strategy)
        return contestant->strategy(game);
    if (contestant->stays_at)
        return stay_at_move(game, contestant->stays_at);
    return random_move(game, rng_below(rng, INT32_MAX));
}

static double champions_luck(const Game *game, Card card, int seat) {
    Outcomes outcomes;
    Model champion = model_champion(game);
    lookahead_outcomes(&champion, game, 1, &outcomes);
    return outcomes.after[card][seat] - outcomes.mean[seat];
}

static double play_game(const Match *match, int hero, Rng *rng) {
    Game game;
    LuckMeter meter = {0};
    game_start(&game, &match->rules, match->seats, NULL);
    while (game.need != NEED_NOTHING) {
        const Contestant *actor = game.actor == hero ? &match->hero : &match->rival;
        Step step = game_asks(&game) ? (Step){STEP_MOVE, arena_move(actor, &game, rng)}
                                     : (Step){STEP_DRAW, rng_card(rng, &game.deck)};
        if (match->luck == LUCK_BY_FORECAST)
            luck_meter_add(&meter, &game, step);
        else if (match->luck == LUCK_BY_CHAMPION && step.kind == STEP_DRAW)
            meter.luck[hero] += champions_luck(&game, (Card)step.value, hero);
        if (step.kind == STEP_DRAW)
            game_draw(&game, (Card)step.value, NULL);
        else
            game_move(&game, step.value, NULL);
    }
    return (game_winner(&game) == hero) - meter.luck[hero];
}

Share arena_play(const Match *match, Rng *rng) {
    double sum = 0;
    double squares = 0;
    for (int number = 0; number < match->games; number++) {
        double result = play_game(match, number % match->seats, rng);
        sum += result;
        squares += result * result;
    }
    double share = sum / match->games;
    return (Share){share, sqrt((squares / match->games - share * share) / (match->games - 1))};
}
