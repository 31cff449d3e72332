#include "bots/trainer/measure.h"

#include <stdio.h>
#include <time.h>

/* Processor time for a decision, in microseconds. */
typedef struct {
    double mean, longest;
} Times;

static Times time_decisions(const Contestant *hero, const Rules *rules, int seats, int decisions, Rng *rng) {
    Game game = {.need = NEED_NOTHING};
    double sum = 0;
    double longest = 0;
    for (int made = 0; made < decisions;) {
        if (game.need == NEED_NOTHING) {
            game_start(&game, rules, seats, NULL);
        } else if (game.need == NEED_CARD) {
            game_draw(&game, rng_card(rng, &game.deck), NULL);
        } else {
            clock_t start = clock();
            Move move = arena_move(hero, &game, rng);
            double micros = 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC;
            sum += micros;
            longest = micros > longest ? micros : longest;
            game_move(&game, move, NULL);
            made++;
        }
    }
    return (Times){sum / decisions, longest};
}

bool measure_depth(const Edition *edition, Rng *rng) {
    static const struct {
        int depth, seats, games;
    } rows[] = {{1, 2, 0},    {1, 4, 0},  {1, 10, 0},   {1, 18, 0}, {2, 2, 8000},
                {2, 4, 2000}, {2, 18, 0}, {3, 2, 1000}, {3, 4, 0}};
    const Times most_at_depth_1 = {.mean = 500, .longest = 50000};
    bool met = true;
    puts("Microseconds a decision, and % of the wins among champions of depth 1 (luck subtracted)");
    printf("%5s %5s %9s %9s %7s  %s\n", "Depth", "Seats", "Mean", "Longest", "Games", "Wins");
    for (size_t index = 0; index < sizeof rows / sizeof *rows; index++) {
        Match match = {arena_contestant("champion"),
                       arena_contestant("champion"),
                       arena_rules(edition, 0),
                       rows[index].seats,
                       measure_games(edition, rows[index].games),
                       LUCK_BY_CHAMPION};
        match.hero.depth = rows[index].depth;
        Times times = time_decisions(&match.hero, &match.rules, match.seats, 1000, rng);
        printf("%5d %5d %9.0f %9.0f", match.hero.depth, match.seats, times.mean, times.longest);
        met &= match.hero.depth > 1 ||
               (times.mean < most_at_depth_1.mean && times.longest < most_at_depth_1.longest);
        if (match.games > 0) {
            Share share = arena_play(&match, rng);
            printf(" %7d  %5.2f +- %4.2f", match.games, 100 * share.share, 100 * share.error);
        }
        putchar('\n');
    }
    return met;
}
