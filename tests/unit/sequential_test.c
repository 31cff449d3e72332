/* The sequential test: its formulas, and a quick version of "make study". */
#include "referee/compare/round_judge.h"
#include "tests/study/trials.h"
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

START_TEST(subtracting_luck_leaves_the_gain_alone_and_saves_six_times_the_games) {
    enum { BLOCKS = 1200 };
    const Pair *pair = pair_named(_i ? "yardstick at 27, 25" : "racer, urgency 8, 3");
    Sequential raw = mirror_pairs_measure(pair, "quick", BLOCKS, false);
    Sequential adjusted = mirror_pairs_measure(pair, "quick", BLOCKS, true);
    ck_assert_double_eq_tol(adjusted.mean, raw.mean, 3 * sqrt(raw.squares) / BLOCKS);
    ck_assert_double_ge(variance_by_wins(&raw) / (adjusted.squares / BLOCKS), 6);
}
END_TEST

/* Every `rarity`th pair or so differs, by about `size`, and its sign is drawn so that NEW gains exactly
 * `elo`. */
static double share_passing(double elo, uint32_t rarity, double size) {
    enum { TRIALS = 2000 };
    Rng rng = {1};
    int passes = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Sequential test = {.low = 0, .high = 10, .seats = 4};
        double chance_of_gain = (1 + sequential_expected(&test, elo) * rarity / size) / 2;
        while (sequential_verdict(&test) == VERDICT_UNDECIDED) {
            double difference = rng_below(&rng, rarity) ? 0 : 2 * size * rng_unit(&rng);
            sequential_add(&test, rng_unit(&rng) < chance_of_gain ? difference : -difference, false);
        }
        passes += sequential_verdict(&test) == VERDICT_PASS;
    }
    return (double)passes / TRIALS;
}

START_TEST(the_errors_are_near_five_percent_and_lower_for_bots_that_rarely_differ) {
    ck_assert_double_eq_tol(share_passing(0, 1, 0.13), 0.045, 0.02);
    ck_assert_double_eq_tol(share_passing(10, 1, 0.13), 0.955, 0.02);
    ck_assert_double_lt(share_passing(0, 15, 0.25), 0.05);
    ck_assert_double_gt(share_passing(10, 15, 0.25), 0.95);
}
END_TEST

/* NEW plays as OLD does, except that it throws a won game away just often enough to lose 10 Elo. */
static double share_passing_a_rare_blunder(double unseen) {
    enum { TRIALS = 4000 };
    const double blunder = -0.5;
    Rng rng = {1};
    int passes = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Sequential test = {.low = -10, .high = 0, .seats = 4, .squares = unseen, .allows_for_unseen = true};
        double chance = sequential_expected(&test, test.low) / blunder;
        while (sequential_verdict(&test) == VERDICT_UNDECIDED)
            sequential_add(&test, rng_unit(&rng) < chance ? blunder : 0, false);
        passes += sequential_verdict(&test) == VERDICT_PASS;
    }
    return (double)passes / TRIALS;
}

START_TEST(by_round_needs_its_whole_allowance_to_catch_a_rare_blunder) {
    ck_assert_double_eq_tol(share_passing_a_rare_blunder(ROUND_UNSEEN), 0.06, 0.015);
    ck_assert_double_gt(share_passing_a_rare_blunder(0.02), 0.25);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_likelihood_ratio_and_the_estimate_match_a_worked_case);
    tcase_add_test(tests, the_expected_gain_follows_the_seats_and_the_field);
    tcase_add_test(tests, no_verdict_comes_before_fifty_blocks);
    tcase_add_loop_test(tests, subtracting_luck_leaves_the_gain_alone_and_saves_six_times_the_games, 0, 2);
    tcase_add_test(tests, the_errors_are_near_five_percent_and_lower_for_bots_that_rarely_differ);
    tcase_add_test(tests, by_round_needs_its_whole_allowance_to_catch_a_rare_blunder);
}
