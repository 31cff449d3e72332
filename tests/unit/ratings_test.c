#include "referee/base/memory.h"
#include "referee/schedule/round_robin.h"
#include "referee/stats/ratings.h"
#include "tests/unit/suite.h"

#include <math.h>

enum { MOST = 1000 };
static const double EXACT = 1e-4;

/* Fits games at one table that holds every bot once. */
static Ratings fit_one_table(const int64_t *wins, int bots, int anchor) {
    Tables tables = {.seats = bots};
    int table[MAX_SEATS];
    for (int bot = 0; bot < bots; bot++)
        table[bot] = bot;
    for (int bot = 0; bot < bots; bot++)
        tables_add(&tables, table, wins[bot]);
    Ratings ratings;
    ratings_fit(&ratings, &tables, wins, bots, anchor);
    tables_free(&tables);
    return ratings;
}

START_TEST(at_two_seats_it_is_ordinary_elo_with_half_a_win_added_to_each) {
    static const int64_t cases[][2] = {{75, 25},      {1, 1}, {10, 0}, {0, 0}, {640000000, 360000000},
                                       {999999999, 1}};
    double first = (double)cases[_i][0] + 0.5;
    double second = (double)cases[_i][1] + 0.5;
    Ratings ratings = fit_one_table(cases[_i], 2, 1);
    double error = ELO_PER_UNIT * sqrt(1 / first + 1 / second);
    ck_assert_double_eq_tol(ratings.elo[0], 400 * log10(first / second), EXACT);
    ck_assert_double_eq_tol(ratings.error[0], error, EXACT);
    ck_assert_double_eq_tol(ratings_lead(&ratings, 0, 1), ratings.elo[0] / error, EXACT);
    ck_assert_double_eq_tol(ratings.elo[1], 0, EXACT);
    ck_assert_double_eq_tol(ratings.error[1], 0, EXACT);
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
        ck_assert_double_eq_tol(ratings.elo[bot], elo, EXACT);
        ck_assert_double_eq_tol(ratings.error[bot], ELO_PER_UNIT * sqrt(variance), EXACT);
    }
    ratings_free(&ratings);
}

/* With so many games the prior does not show. */
START_TEST(a_bot_in_several_seats_is_rated_by_its_wins_for_each) {
    Tables tables = {.seats = 4};
    tables_add(&tables, (int[]){0, 1, 0, 0}, 100000000);
    Ratings ratings;
    ratings_fit(&ratings, &tables, (int64_t[]){60000000, 40000000}, 2, 0);
    ck_assert_double_eq_tol(ratings.elo[1], 400 * log10(2), EXACT);
    ck_assert_double_eq_tol(ratings.error[1], ELO_PER_UNIT * sqrt(1 / 6e7 + 1 / 4e7), EXACT);
    ratings_free(&ratings);
    tables_free(&tables);
}

START_TEST(gaps_and_variances_add_up_along_a_chain_of_duels) {
    Tables tables = {.seats = 2};
    tables_add(&tables, (int[]){0, 1}, 40000000);
    tables_add(&tables, (int[]){2, 1}, 30000000);
    Ratings ratings;
    ratings_fit(&ratings, &tables, (int64_t[]){30000000, 30000000, 10000000}, 3, 2);
    ck_assert_double_eq_tol(ratings.elo[0], 400 * log10(3 * 2), EXACT);
    ck_assert_double_eq_tol(ratings.error[0], ELO_PER_UNIT * sqrt(1 / 3e7 + 1 / 1e7 + 1 / 2e7 + 1 / 1e7),
                            EXACT);
    ratings_free(&ratings);
    tables_free(&tables);
}

START_TEST(a_winless_bot_moves_and_widens_nobody) {
    const int64_t wins[] = {900, 700, 400, 0};
    Ratings with = fit_one_table(wins, 4, NO_ANCHOR);
    Ratings without = fit_one_table(wins, 3, NO_ANCHOR);
    for (int bot = 0; bot < 3; bot++) {
        ck_assert_double_eq_tol(with.elo[bot], without.elo[bot], EXACT);
        ck_assert_double_eq_tol(with.error[bot], without.error[bot], EXACT);
    }
    ck_assert(isfinite(with.elo[3]) && with.elo[3] + Z_95 * with.error[3] < with.elo[2]);
    ratings_free(&with);
    ratings_free(&without);
}

START_TEST(groups_that_never_met_are_told_apart_and_neither_is_surely_ahead) {
    Tables tables = {.seats = 2};
    tables_add(&tables, (int[]){3, 0}, 1000000);
    tables_add(&tables, (int[]){1, 2}, 1000000);
    int group[4];
    tables_group(&tables, 4, group);
    ck_assert_mem_eq(group, ((int[]){0, 1, 1, 0}), sizeof group);
    Ratings ratings;
    ratings_fit(&ratings, &tables, (int64_t[]){700000, 550000, 450000, 300000}, 4, NO_ANCHOR);
    ck_assert_double_gt(ratings_lead(&ratings, 1, 2), 50);
    ck_assert_double_lt(fabs(ratings_lead(&ratings, 0, 1)), 0.5);
    ratings_free(&ratings);
    tables_free(&tables);
}

typedef struct {
    int bots, seats, games, trials;
    double span; /* In Elo, from the weakest bot to the strongest. */
} Trial;

static double true_elo(Trial trial, int bot) {
    return trial.span * ((double)bot / (trial.bots - 1) - 0.5);
}

static Ratings simulate(Trial trial, Schedule *schedule, Rng *rng) {
    Tables tables = {.seats = trial.seats};
    int64_t wins[MOST] = {0};
    double weight[MOST] = {0};
    for (int bot = 0; bot < trial.bots; bot++)
        weight[bot] = pow(10, true_elo(trial, bot) / 400);
    for (int game = 0; game < trial.games; game += trial.seats) {
        Fixture fixture;
        schedule_fixture(schedule, game, &fixture);
        tables_add(&tables, fixture.bots, trial.seats);
        double sum = 0;
        for (int seat = 0; seat < trial.seats; seat++)
            sum += weight[fixture.bots[seat]];
        for (int played = 0; played < trial.seats; played++) {
            double left = sum * rng_unit(rng);
            int seat = 0;
            for (; seat < trial.seats - 1 && left >= weight[fixture.bots[seat]]; seat++)
                left -= weight[fixture.bots[seat]];
            wins[fixture.bots[seat]]++;
        }
    }
    Ratings ratings;
    ratings_fit(&ratings, &tables, wins, trial.bots, NO_ANCHOR);
    tables_free(&tables);
    return ratings;
}

START_TEST(the_intervals_and_the_leads_cover_the_truth_95_times_in_100) {
    static const Trial trials[] = {{2, 2, 500, 3000, 100},   {5, 4, 1000, 1000, 300},
                                   {3, 7, 700, 1500, 200},   {30, 4, 6000, 120, 400},
                                   {24, 18, 3600, 150, 300}, {MOST, 4, 300000, 1, 400}};
    Trial trial = trials[_i];
    Schedule schedule;
    schedule_init(&schedule, SCHEDULE_ROUND_ROBIN, "coverage", trial.seats, trial.bots, NULL);
    Rng rng = {(uint64_t)_i};
    double covered = 0;
    double leads_covered = 0;
    for (int round = 0; round < trial.trials; round++) {
        Ratings ratings = simulate(trial, &schedule, &rng);
        for (int bot = 0; bot < trial.bots; bot++) {
            int next = (bot + 1) % trial.bots;
            double gap = ratings.elo[bot] - ratings.elo[next];
            double gap_error = gap / ratings_lead(&ratings, bot, next);
            covered += fabs(ratings.elo[bot] - true_elo(trial, bot)) <= Z_95 * ratings.error[bot];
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
    schedule_free(&schedule);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, at_two_seats_it_is_ordinary_elo_with_half_a_win_added_to_each, 0, 6);
    tcase_add_test(tests, at_one_table_a_rating_is_the_centred_logarithm_of_the_wins);
    tcase_add_test(tests, a_bot_in_several_seats_is_rated_by_its_wins_for_each);
    tcase_add_test(tests, gaps_and_variances_add_up_along_a_chain_of_duels);
    tcase_add_test(tests, a_winless_bot_moves_and_widens_nobody);
    tcase_add_test(tests, groups_that_never_met_are_told_apart_and_neither_is_surely_ahead);
    tcase_add_loop_test(tests, the_intervals_and_the_leads_cover_the_truth_95_times_in_100, 0, 6);
}
