/* The sequential test: its formulas, and a quick version of "make study". */
#include "tests/study/simulation.h"
#include "tests/unit/suite.h"

#include <math.h>

START_TEST(the_likelihood_ratio_and_the_estimate_match_a_worked_case) {
    Sequential test = {.low = 0, .high = 10, .seats = 4};
    for (int block = 0; block < 100; block++)
        sequential_add(&test, block % 2 ? 0.35 : -0.15, false);
    /* The mean is 0.1, SS is 6.25, and at an even table mu = g / (1 + g) - 1/2. */
    double mu = 1 / (1 + pow(10, -10 / 400.0)) - 0.5;
    ck_assert_double_eq_tol(sequential_llr(&test), 100 * mu * (0.1 - mu / 2) / 0.0725, 1e-9);
    ck_assert_double_eq_tol(sequential_estimate(&test).elo, 400 * log10(0.6 / 0.4), 1e-6);
    ck_assert_int_eq(sequential_verdict(&test), VERDICT_UNDECIDED);
}
END_TEST

START_TEST(the_expected_gain_follows_the_seats_and_the_field) {
    double doubled = 400 * log10(2);
    ck_assert_double_eq_tol(sequential_expected(&(Sequential){.seats = 3}, doubled), (0.5 + 0.8) / 2 - 0.5,
                            1e-12);
    Sequential field = {.seats = 4, .has_field = true, .blocks = 9, .old_wins = 2};
    ck_assert_double_eq_tol(sequential_expected(&field, doubled), (0.4 - 0.25) / 2, 1e-12);
}
END_TEST

START_TEST(no_verdict_comes_before_fifty_blocks) {
    Sequential test = {.low = 0, .high = 100, .seats = 4};
    while (sequential_verdict(&test) == VERDICT_UNDECIDED)
        sequential_add(&test, 0.5, false);
    ck_assert_int_eq(test.blocks, 50);
    ck_assert_int_eq(sequential_verdict(&test), VERDICT_PASS);
}
END_TEST

START_TEST(subtracting_luck_is_unbiased_and_saves_games_and_the_errors_stay_near_five_percent) {
    enum { BLOCKS = 2000, TRIALS = 2000 };
    Sample sample = sample_play((Pairing){27, 0}, BLOCKS);
    Mean luck = mean_of(sample.raw, sample.adjusted, BLOCKS);
    ck_assert_double_lt(fabs(luck.mean), 3 * luck.error);
    ck_assert_double_ge(0.25 / (2 * BLOCKS * pow(mean_of(sample.adjusted, NULL, BLOCKS).error, 2)), 6);
    ck_assert_double_eq_tol(trials_run(&sample, 0, 10, 0, TRIALS, 0).passed, 0.045, 0.02);
    ck_assert_double_eq_tol(trials_run(&sample, 0, 10, 10, TRIALS, 0).passed, 0.955, 0.02);
    ck_assert_double_eq_tol(trials_run(&sample, 0, 10, 5, TRIALS, 500).covered, 0.955, 0.02);
    sample_free(&sample);
}
END_TEST

START_TEST(the_errors_stay_low_for_bots_that_differ_on_one_decision_in_a_thousand) {
    enum { BLOCKS = 6000, TRIALS = 2000 };
    Sample sample = sample_play((Pairing){25, 1000}, BLOCKS);
    Mean luck = mean_of(sample.raw, sample.adjusted, BLOCKS);
    ck_assert_double_lt(fabs(luck.mean), 3 * luck.error);
    ck_assert_double_lt(trials_run(&sample, 0, 5, 0, TRIALS, 0).passed, 0.06);
    ck_assert_double_gt(trials_run(&sample, 0, 5, 5, TRIALS, 0).passed, 0.94);
    ck_assert_double_gt(trials_run(&sample, 0, 5, 5, TRIALS, 500).covered, 0.94);
    sample_free(&sample);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_likelihood_ratio_and_the_estimate_match_a_worked_case);
    tcase_add_test(tests, the_expected_gain_follows_the_seats_and_the_field);
    tcase_add_test(tests, no_verdict_comes_before_fifty_blocks);
    tcase_add_test(tests, subtracting_luck_is_unbiased_and_saves_games_and_the_errors_stay_near_five_percent);
    tcase_add_test(tests, the_errors_stay_low_for_bots_that_differ_on_one_decision_in_a_thousand);
}
