#include "referee/base/memory.h"
#include "referee/stats/ratings.h"
#include "referee/tournament/schedule/round_robin.h"
#include "tests/unit/suite.h"

#include <math.h>

enum { MOST = 1000 };
static const double EXACT = 1e-4;

static void add_wins(GameCounts *counts, const int *bots, int winner, int64_t games) {
    counts_add(counts, &(CountedGame){.bots = bots, .winner = winner}, (uint32_t)games);
}

/* Frees the counts. */
static Ratings fit(GameCounts *counts, int bots, int anchor) {
    int numbers[MOST];
    for (int bot = 0; bot < bots; bot++)
        numbers[bot] = bot;
    Ratings ratings;
    ratings_fit(&ratings, &(RatingRequest){&(CountedPart){counts, numbers}, 1, .bots = bots, .anchor = anchor,
                                           .subtract_luck = counts->listed_count > 0});
    counts_free(counts);
    return ratings;
}

/* Fits games at one table that holds every bot once. */
static Ratings fit_one_table(const int64_t *wins, int bots, int anchor) {
    GameCounts counts = {.seats = bots};
    int table[MAX_SEATS] = {0};
    for (int bot = 0; bot < bots; bot++)
        table[bot] = bot;
    for (int bot = 0; bot < bots; bot++)
        add_wins(&counts, table, bot, wins[bot]);
    return fit(&counts, bots, anchor);
}

/* Games at two seats, of which the first bot wins `first_wins` and the second `second_wins`. */
static void add_duels(GameCounts *counts, int first, int second, int64_t first_wins, int64_t second_wins) {
    add_wins(counts, (int[]){first, second}, 0, first_wins);
    add_wins(counts, (int[]){first, second}, 1, second_wins);
}

START_TEST(at_two_seats_it_is_ordinary_elo_with_half_a_win_added_to_each) {
    static const int64_t cases[][2] = {{75, 25},      {1, 1}, {10, 0}, {0, 0}, {640000000, 360000000},
                                       {999999999, 1}};
    double first = (double)cases[_i][0] + 0.5;
    double second = (double)cases[_i][1] + 0.5;
    Ratings ratings = fit_one_table(cases[_i], 2, 1);
    double error = ELO_PER_UNIT * sqrt(1 / first + 1 / second);
    ck_assert_double_eq_tol(ratings.of[0].elo, 400 * log10(first / second), EXACT);
    ck_assert_double_eq_tol(ratings.of[0].error, error, EXACT);
    ck_assert_double_eq_tol(ratings_lead(&ratings, 0, 1), ratings.of[0].elo / error, EXACT);
    ck_assert_double_eq_tol(ratings.of[1].elo, 0, EXACT);
    ck_assert_double_eq_tol(ratings.of[1].error, 0, EXACT);
    ratings_free(&ratings);
}

START_TEST(at_one_table_a_rating_is_the_centred_logarithm_of_the_wins) {
    const int64_t wins[] = {400, 300, 200, 100};
    Ratings ratings = fit_one_table(wins, 4, NO_ANCHOR);
    for (int bot = 0; bot < 4; bot++) {
        double elo = 0;
        double variance = 0;
        for (int other = 0; other < 4; other++) {
            double weight = (other == bot) - 0.25;
            elo += weight * 400 * log10((double)wins[other] + 0.5);
            variance += weight * weight / ((double)wins[other] + 0.5);
        }
        ck_assert_double_eq_tol(ratings.of[bot].elo, elo, EXACT);
        ck_assert_double_eq_tol(ratings.of[bot].error, ELO_PER_UNIT * sqrt(variance), EXACT);
    }
    ratings_free(&ratings);
}

/* With so many games the prior does not show. */
START_TEST(a_bot_in_several_seats_is_rated_by_its_wins_for_each) {
    GameCounts counts = {.seats = 4};
    add_wins(&counts, (int[]){0, 1, 0, 0}, 2, 60000000);
    add_wins(&counts, (int[]){0, 1, 0, 0}, 1, 40000000);
    Ratings ratings = fit(&counts, 2, 0);
    ck_assert_double_eq_tol(ratings.of[1].elo, 400 * log10(2), EXACT);
    ck_assert_double_eq_tol(ratings.of[1].error, ELO_PER_UNIT * sqrt(1 / 6e7 + 1 / 4e7), EXACT);
    ratings_free(&ratings);
}

START_TEST(gaps_and_variances_add_up_along_a_chain_of_duels) {
    GameCounts counts = {.seats = 2};
    add_duels(&counts, 0, 1, 30000000, 10000000);
    add_duels(&counts, 2, 1, 10000000, 20000000);
    Ratings ratings = fit(&counts, 3, 2);
    ck_assert_double_eq_tol(ratings.of[0].elo, 400 * log10(3 * 2), EXACT);
    ck_assert_double_eq_tol(ratings.of[0].error, ELO_PER_UNIT * sqrt(1 / 3e7 + 1 / 1e7 + 1 / 2e7 + 1 / 1e7),
                            EXACT);
    ratings_free(&ratings);
}

START_TEST(a_winless_bot_moves_and_widens_nobody) {
    const int64_t wins[] = {900, 700, 400, 0};
    Ratings with = fit_one_table(wins, 4, NO_ANCHOR);
    Ratings without = fit_one_table(wins, 3, NO_ANCHOR);
    for (int bot = 0; bot < 3; bot++) {
        ck_assert_double_eq_tol(with.of[bot].elo, without.of[bot].elo, EXACT);
        ck_assert_double_eq_tol(with.of[bot].error, without.of[bot].error, EXACT);
    }
    ck_assert(isfinite(with.of[3].elo) && with.of[3].elo + Z_95 * with.of[3].error < with.of[2].elo);
    ratings_free(&with);
    ratings_free(&without);
}

START_TEST(groups_that_never_met_are_told_apart_and_neither_is_surely_ahead) {
    GameCounts counts = {.seats = 2};
    add_duels(&counts, 3, 0, 300000, 700000);
    add_duels(&counts, 1, 2, 550000, 450000);
    Ratings ratings = fit(&counts, 4, NO_ANCHOR);
    for (int bot = 0; bot < 4; bot++)
        ck_assert_int_eq(ratings.of[bot].group, ((int[]){0, 1, 1, 0})[bot]);
    ck_assert_double_gt(ratings_lead(&ratings, 1, 2), 50);
    ck_assert_double_lt(fabs(ratings_lead(&ratings, 0, 1)), 0.5);
    ratings_free(&ratings);
}

static void add_forfeits(GameCounts *counts, const int *bots, int winner, int seat, uint32_t games) {
    counts_add(counts, &(CountedGame){.bots = bots, .winner = winner, .forfeits = 1U << seat}, games);
}

/* Three equals, of which the last forfeits to the first as many games again as they have played. */
START_TEST(forfeits_are_losses_for_their_bot_and_no_wins_for_its_rival) {
    GameCounts counts = {.seats = 2};
    for (int bot = 0; bot < 3; bot++)
        add_duels(&counts, bot, (bot + 1) % 3, 10000000, 10000000);
    add_forfeits(&counts, (int[]){0, 2}, 0, 1, 20000000);
    Ratings ratings = fit(&counts, 3, 1);
    ck_assert_double_eq_tol(ratings.of[0].elo, 0, EXACT);
    ck_assert_double_eq_tol(ratings.of[2].elo, 400 * log10(20.0 / 40), EXACT);
    ratings_free(&ratings);
}

/* The same table as if it had played on and lost, whether it forfeits some of its losses or all. */
START_TEST(a_bot_gains_nothing_by_forfeiting_the_games_that_it_would_lose) {
    const int table[] = {0, 1, 2};
    const int64_t forfeited = _i ? 150000 : 60000;
    GameCounts counts = {.seats = 3};
    add_wins(&counts, table, 2, 100000);
    for (int winner = 0; winner < 2; winner++) {
        add_wins(&counts, table, winner, 150000 - forfeited);
        add_forfeits(&counts, table, winner, 2, (uint32_t)forfeited);
    }
    Ratings ratings = fit(&counts, 3, 0);
    Ratings played = fit_one_table((int64_t[]){150000, 150000, 100000}, 3, 0);
    for (int bot = 0; bot < 3; bot++) {
        ck_assert_double_eq_tol(ratings.of[bot].elo, played.of[bot].elo, 0.01);
        ck_assert_double_eq_tol(ratings.of[bot].error, played.of[bot].error, 0.01);
    }
    ratings_free(&ratings);
    ratings_free(&played);
}

START_TEST(at_one_table_a_margin_follows_from_the_bots_own_wins) {
    const int64_t wins[] = {400, 300, 200, 100, 2};
    Ratings ratings = fit_one_table(wins, 5, _i ? 4 : NO_ANCHOR);
    for (int bot = 0; bot < 5; bot++)
        ck_assert_double_eq_tol(ratings.of[bot].margin, Z_95 * ELO_PER_UNIT / sqrt((double)wins[bot] + 0.5),
                                0.05);
    ratings_free(&ratings);
}

/* Rows of very different lengths, across many tiles of the matrix. On a ring the variance of a gap is that
 * of its two ways round, side by side. */
START_TEST(round_a_long_ring_of_duels_variances_combine_as_resistances_do) {
    enum { BOTS = 300, WINS = 1000000000 };
    GameCounts counts = {.seats = 2};
    for (int link = 0; link < BOTS; link++)
        add_duels(&counts, link * 7 % BOTS, (link * 7 + 1) % BOTS, WINS, WINS);
    Ratings ratings = fit(&counts, BOTS, 0);
    for (int bot = 1; bot < BOTS; bot++) {
        double error = ELO_PER_UNIT * sqrt(2.0 / WINS * bot * (BOTS - bot) / BOTS);
        ck_assert_double_eq_tol(ratings.of[bot].error / error, 1, 1e-3);
    }
    ratings_free(&ratings);
}

/* In an even duel the shift is the mean luck, and the variance is that of "won, less luck". The first games
 * are listed and the later ones summed, and both count alike. */
START_TEST(in_an_even_duel_luck_is_subtracted_as_it_is) {
    int games = _i ? 4000 : 30;
    GameCounts counts = {.seats = 2};
    Rng rng = {7};
    double sum = 0;
    double squares = 0;
    for (int game = 0; game < games; game++) {
        double luck = (game % 2 ? -0.25 : 0.25) + rng_below(&rng, 100) / 1024.0;
        int first = (int)rng_below(&rng, 2);
        double lucks[2] = {first ? -luck : luck, first ? luck : -luck};
        counts_add(&counts, &(CountedGame){(int[]){first, 1 - first}, (game % 2) ^ first, 0, lucks}, 1);
        double unexplained = (game % 2 ? -0.5 : 0.5) - luck;
        sum += unexplained;
        squares += unexplained * unexplained;
    }
    Ratings ratings = fit(&counts, 2, 1);
    double information = (games + 1) / 4.0;
    double shift = sum / information;
    double scatter = squares - shift / 2 * sum + games * shift * shift / 16 + 0.25;
    ck_assert_double_eq_tol(ratings.of[0].elo, ELO_PER_UNIT * shift, EXACT);
    ck_assert_double_eq_tol(ratings.of[0].error, ELO_PER_UNIT * sqrt(scatter) / information, EXACT);
    ratings_free(&ratings);
}

/* Three equals, whose luck explains most of their wins, and a bot that expects a win or so. Every count of
 * its wins is tried, by its Poisson chance, so only the equals' own errors are left to integrate. */
START_TEST(with_luck_subtracted_a_hopeless_bots_few_wins_leave_the_intervals_honest) {
    enum { GAMES = 600 };
    double expected = ((double[]){0.4, 0.8, 1.5, 3})[_i];
    double covered = 0.95 * exp(-expected);
    for (int wins = 1; wins < 15; wins++) {
        GameCounts counts = {.seats = 4};
        for (int game = 0; game < GAMES + wins; game++) {
            int winner = game < GAMES ? game % 3 : 3;
            double luck[4] = {0};
            for (int seat = 0; game < GAMES && seat < 3; seat++)
                luck[seat] = ((seat == winner) - 1.0 / 3) * (game / 3 % 2 ? 0.3 : 1.3);
            counts_add(&counts, &(CountedGame){(int[]){0, 1, 2, 3}, winner, 0, luck}, 1);
        }
        Ratings ratings = fit(&counts, 4, NO_ANCHOR);
        double own_error = ratings_gap_error(&ratings, 0, 1) / sqrt(3);
        double miss = ratings.of[0].elo - ELO_PER_UNIT * log(GAMES / 3.0 / expected) / 4;
        double reach = Z_95 * ratings.of[0].error;
        covered += exp(wins * log(expected) - expected - lgamma(wins + 1)) *
                   (normal_below((reach - miss) / own_error) - normal_below((-reach - miss) / own_error));
        ratings_free(&ratings);
    }
    printf("# %.1f wins expected: intervals cover %.1f%%\n", expected, 100 * covered);
    ck_assert_double_eq_tol(covered, 0.9575, 0.0175);
}

START_TEST(the_luck_of_a_table_takes_no_more_room_as_its_games_go_on) {
    GameCounts counts = {.seats = 2};
    for (int game = 0; game < 10000; game++)
        counts_add(&counts, &(CountedGame){(int[]){0, 1}, game % 2, 0, (double[]){0.1, -0.1}}, 1);
    ck_assert_uint_lt(counts.listed_count, 100);
    ck_assert_uint_eq(counts.summed_count, 1);
    counts_free(&counts);
}

typedef struct {
    int bots, seats, games, trials;
    double span; /* In Elo, from the weakest bot to the strongest. */
} Trial;

static double true_elo(Trial trial, int bot) {
    return trial.span * ((double)bot / (trial.bots - 1) - 0.5);
}

static Ratings simulate(Trial trial, RoundRobin *schedule, Rng *rng) {
    GameCounts counts = {.seats = trial.seats};
    double weight[MOST] = {0};
    for (int bot = 0; bot < trial.bots; bot++)
        weight[bot] = pow(10, true_elo(trial, bot) / 400);
    for (int game = 0; game < trial.games; game += trial.seats) {
        Fixture fixture;
        round_robin_fixture(schedule, game, &fixture);
        double sum = 0;
        for (int seat = 0; seat < trial.seats; seat++)
            sum += weight[fixture.bots[seat]];
        for (int played = 0; played < trial.seats; played++) {
            double left = sum * rng_unit(rng);
            int seat = 0;
            for (; seat < trial.seats - 1 && left >= weight[fixture.bots[seat]]; seat++)
                left -= weight[fixture.bots[seat]];
            add_wins(&counts, fixture.bots, seat, 1);
        }
    }
    return fit(&counts, trial.bots, NO_ANCHOR);
}

START_TEST(the_intervals_and_the_leads_cover_the_truth_95_times_in_100) {
    static const Trial trials[] = {{2, 2, 500, 3000, 100},   {5, 4, 1000, 1000, 300},
                                   {3, 7, 700, 1500, 200},   {30, 4, 6000, 120, 400},
                                   {24, 18, 3600, 150, 300}, {MOST, 4, 300000, 1, 400}};
    Trial trial = trials[_i];
    RoundRobin schedule;
    round_robin_init(&schedule, "coverage", trial.seats, trial.bots, NULL);
    Rng rng = {(uint64_t)_i};
    double covered = 0;
    double leads_covered = 0;
    for (int round = 0; round < trial.trials; round++) {
        Ratings ratings = simulate(trial, &schedule, &rng);
        for (int bot = 0; bot < trial.bots; bot++) {
            int next = (bot + 1) % trial.bots;
            double gap = ratings.of[bot].elo - ratings.of[next].elo;
            double gap_error = gap / ratings_lead(&ratings, bot, next);
            covered += fabs(ratings.of[bot].elo - true_elo(trial, bot)) <= Z_95 * ratings.of[bot].error;
            leads_covered += fabs(gap - true_elo(trial, bot) + true_elo(trial, next)) <= Z_95 * gap_error;
        }
        ratings_free(&ratings);
    }
    /* Three standard errors, counting each trial's ratings less the one that their average fixes. */
    double tolerance = 3 * sqrt(0.95 * 0.05 / (trial.trials * (trial.bots - 1)));
    printf("# %d bots at %d seats: intervals cover %.1f%%, leads %.1f%%\n", trial.bots, trial.seats,
           100 * covered / (trial.trials * trial.bots), 100 * leads_covered / (trial.trials * trial.bots));
    ck_assert_double_eq_tol(covered / (trial.trials * trial.bots), 0.95, tolerance);
    ck_assert_double_eq_tol(leads_covered / (trial.trials * trial.bots), 0.95, tolerance);
    round_robin_free(&schedule);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, at_two_seats_it_is_ordinary_elo_with_half_a_win_added_to_each, 0, 6);
    tcase_add_test(tests, at_one_table_a_rating_is_the_centred_logarithm_of_the_wins);
    tcase_add_test(tests, a_bot_in_several_seats_is_rated_by_its_wins_for_each);
    tcase_add_test(tests, gaps_and_variances_add_up_along_a_chain_of_duels);
    tcase_add_test(tests, a_winless_bot_moves_and_widens_nobody);
    tcase_add_test(tests, groups_that_never_met_are_told_apart_and_neither_is_surely_ahead);
    tcase_add_test(tests, forfeits_are_losses_for_their_bot_and_no_wins_for_its_rival);
    tcase_add_loop_test(tests, a_bot_gains_nothing_by_forfeiting_the_games_that_it_would_lose, 0, 2);
    tcase_add_loop_test(tests, at_one_table_a_margin_follows_from_the_bots_own_wins, 0, 2);
    tcase_add_test(tests, round_a_long_ring_of_duels_variances_combine_as_resistances_do);
    tcase_add_loop_test(tests, in_an_even_duel_luck_is_subtracted_as_it_is, 0, 2);
    tcase_add_loop_test(tests, with_luck_subtracted_a_hopeless_bots_few_wins_leave_the_intervals_honest, 0,
                        4);
    tcase_add_test(tests, the_luck_of_a_table_takes_no_more_room_as_its_games_go_on);
    tcase_add_loop_test(tests, the_intervals_and_the_leads_cover_the_truth_95_times_in_100, 0, 6);
}
