#include "bots/trainer/arena.h"

#include "bots/strategy/strategy.h"
#include "engine/model/luck.h"
#include "engine/model/search.h"

#include <assert.h>
#include <math.h>
#include <string.h>

Contestant arena_contestant(const char *name) {
    const Contestant known[] = {
        {.name = "random"},
        {.name = "stay-at", .stays_at = 25},
        {.name = "counter", .strategy = counter_move},
        {.name = "racer", .strategy = racer_move},
        {.name = "yardstick", .strategy = yardstick_move},
        {.name = "champion", .network = CHAMPION.network, .depth = 1},
    };
    size_t index = 0;
    while (index + 1 < sizeof known / sizeof *known && strcmp(known[index].name, name) != 0)
        index++;
    assert(strcmp(known[index].name, name) == 0);
    return known[index];
}

Move arena_move(const Contestant *contestant, const Game *game, Rng *rng) {
    if (contestant->network) {
        Model model = {contestant->network, contestant->marks_itself ? game->actor : NO_SEAT};
        Options options;
        search_options(&model, game, contestant->depth, &options);
        return options.move[options.best];
    }
    if (contestant->strategy)
        return contestant->strategy(game);
    Move legal[MAX_SEATS];
    int count = game_legal(game, legal);
    if (!contestant->stays_at)
        return legal[rng_below(rng, (uint32_t)count)];
    bool is_short = player_points(&game->players[game->actor]) < contestant->stays_at;
    return game->need == NEED_TURN && is_short ? MOVE_HIT : legal[0];
}

static double measure_luck(LuckMeter meter, const Game *game, Card card, int seat) {
    if (meter != LUCK_BY_CHAMPION)
        return meter == LUCK_BY_FORECAST ? luck_of_draw(game, card, 1U << seat) : 0;
    Outcomes outcomes;
    search_outcomes(&CHAMPION, game, 1, &outcomes);
    return outcomes.after[card][seat] - outcomes.mean[seat];
}

static double play_game(const Match *match, int hero, Rng *rng) {
    Game game;
    double luck = 0;
    game_start(&game, &match->rules, match->seats, NULL);
    while (game.need != NEED_NOTHING) {
        if (game_asks(&game)) {
            game_move(&game, arena_move(game.actor == hero ? &match->hero : &match->rival, &game, rng), NULL);
            continue;
        }
        Card card = rng_card(rng, &game.deck);
        luck += measure_luck(match->luck, &game, card, hero);
        game_draw(&game, card, NULL);
    }
    return (game_winner(&game) == hero) - luck;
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
