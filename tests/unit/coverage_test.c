/* Quick versions of `make study-ratings` and `make study-subtract-luck`. So few trials show only gross
 * faults, such as ratings that are moved by a broken bot, or games that count twice. */
#include "tests/ratings/coverage.h"
#include "tests/unit/suite.h"

#include <math.h>

#define FIVE "ann bob cy di fay"

static const Scenario SCENARIOS[] = {
    {"round robin", 4, .runs = {{FIVE, 120, NULL, "fay", .breakage = BREAKS_FOR_GOOD}}},
    {"gauntlet", 2, .watched = "erin",
     .runs = {{FIVE, .games = 200}, {FIVE " erin", 200, "erin", "fay", .breakage = BREAKS_FOR_GOOD}}},
    {"sore loser", 2, .watched = "fay",
     .runs = {{"ann bob fay", 180, NULL, "fay", .breakage = BREAKS_WHEN_LOSING}}},
    {"one seed", 4, .share_one_seed = true,
     .runs = {{FIVE "@1", .games = 60},
              {FIVE "@2", .games = 60},
              {FIVE "@3", .games = 60},
              {FIVE "@4", .games = 60}}},
};

static void assert_honest(const char *title, const Coverage *coverage) {
    printf("# %s: intervals cover %.1f%%, margins %.1f%%, false leaders %.1f%%\n", title,
           100 * coverage->intervals, 100 * coverage->margins, 100 * coverage->false_leaders);
    ck_assert_double_eq_tol(coverage->intervals, 0.945, 0.045);
    ck_assert_double_eq_tol(coverage->margins, 0.945, 0.045);
    ck_assert_double_le(coverage->false_leaders, 0.05);
    ck_assert(isnan(coverage->watched_gap) || fabs(coverage->watched_gap) < 3 * coverage->watched_gap_error);
}

START_TEST(pooled_tables_hold_the_truth_about_95_times_in_100) {
    Coverage coverage;
    measure_coverage(&SCENARIOS[_i], 60, &coverage, NULL);
    assert_honest(SCENARIOS[_i].title, &coverage);
}

START_TEST(with_luck_subtracted_they_still_do_and_are_much_nearer_to_it) {
    static const Scenario mixed = {"mixed", 4, .runs = {{"counter ann high bob low", .games = 120}}};
    Coverage by_wins;
    Coverage less_luck;
    measure_coverage(&mixed, 60, &by_wins, &less_luck);
    assert_honest("luck subtracted", &less_luck);
    ck_assert_double_gt(by_wins.squared_error / less_luck.squared_error, 2);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pooled_tables_hold_the_truth_about_95_times_in_100, 0, 4);
    tcase_add_test(tests, with_luck_subtracted_they_still_do_and_are_much_nearer_to_it);
}
