/* `make luck`: how much noise the forecaster removes, and what it costs. */
#include "bots/trainer/measure.h"
#include "engine/game/recorded_game.h"
#include "engine/model/luck.h"

#include <stdio.h>
#include <time.h>

enum { SEATS = 4, GAMES = 4000, LEAST_SAVING = 3 };

static void play_game(RecordedGame *play, const Contestant *bot, Rng *rng) {
    for (Need need; (need = recorded_game_need(play)) != NEED_NOTHING;)
        if (need == NEED_CARD)
            recorded_game_draw(play, rng_card(rng, &play->game.deck));
        else
            recorded_game_move(play, arena_move(bot, &play->game, rng));
}

static bool print_row(const Edition *edition, const char *name, Rng *rng) {
    const double fair = 1.0 / SEATS;
    Contestant bot = arena_contestant(name);
    Rules rules = arena_rules(edition, 0);
    RecordedGame play = {0};
    double squares = 0;
    clock_t spent = 0;
    for (int number = 0; number < GAMES; number++) {
        double luck[SEATS];
        recorded_game_start(&play, &rules, SEATS, true);
        play_game(&play, &bot, rng);
        clock_t started = clock();
        luck_of_record(&rules, SEATS, play.record, play.length, 0, luck);
        spent += clock() - started;
        for (int seat = 0; seat < SEATS; seat++) {
            double left = (seat == game_winner(&play.game)) - luck[seat] - fair;
            squares += left * left;
        }
    }
    recorded_game_free(&play);
    double saving = fair * (1 - fair) * SEATS * GAMES / squares;
    printf("%-10s %6.1f %8.0f\n", name, saving, 1e6 * (double)spent / CLOCKS_PER_SEC / GAMES);
    return saving >= LEAST_SAVING;
}

bool measure_luck(const Edition *edition, Rng *rng) {
    static const char *const bots[] = {"stay-at", "yardstick", "counter", "racer", "champion"};
    bool met = true;
    puts("Four copies of a bot: how many times smaller the variance of a seat's wins is with luck "
         "subtracted,");
    puts("and the microseconds that a game's luck takes");
    for (size_t index = 0; index < sizeof bots / sizeof *bots; index++)
        met &= print_row(edition, bots[index], rng);
    return met;
}
