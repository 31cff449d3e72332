#include "engine/model/rollout.h"
#include "tests/unit/suite.h"

#include <math.h>

/* A short duel, at its first question. */
static Game opening(RuleSet set) {
    Rules rules = rules_default(set);
    rules.target = 30;
    Game game;
    game_start(&game, &rules, 2, NULL);
    game_draw(&game, 11, NULL);
    game_draw(&game, 12, NULL);
    return game;
}

START_TEST(luck_averages_nothing_and_takes_away_most_of_the_noise) {
    enum { TRIALS = 400 };
    Game game = opening((RuleSet)_i);
    double wins = 0, luck = 0, luck_squares = 0, rest_squares = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Playout playout = rollout_play(&game, MOVE_HIT, (uint64_t)trial << 32);
        wins += playout.has_won;
        luck += playout.luck;
        luck_squares += playout.luck * playout.luck;
        rest_squares += pow(playout.has_won - playout.luck, 2);
    }
    ck_assert_double_lt(fabs(luck), 4 * sqrt(luck_squares));
    ck_assert_double_lt(rest_squares - pow(wins - luck, 2) / TRIALS, (wins - wins * wins / TRIALS) / 10);
}
END_TEST

START_TEST(the_margins_hold_the_long_run_mean_19_times_in_20) {
    enum { GROUPS = 100, GROUP = 30 };
    static Rollouts all = {.moves = 2};
    static Rollouts groups[GROUPS];
    Game game = opening(RULES_CLASSIC);
    for (int number = 0; number < GROUPS * GROUP; number++) {
        Trial trial;
        rollout_trial(&game, 1, number, &trial);
        groups[number / GROUP].moves = 2;
        rollouts_add(&groups[number / GROUP], &trial);
        rollouts_add(&all, &trial);
    }
    int held = 0;
    int gaps_held = 0;
    for (const Rollouts *group = groups; group < groups + GROUPS; group++) {
        double errors[] = {rollouts_win(group, 0) - rollouts_win(&all, 0),
                           rollouts_win(group, 1) - rollouts_win(&all, 1)};
        held += fabs(errors[1]) <= rollouts_margin(group, 1);
        gaps_held += fabs(errors[0] - errors[1]) <= rollouts_gap_margin(group, 0, 1);
    }
    ck_assert_msg(held >= 88 && held < GROUPS && gaps_held >= 88 && gaps_held < GROUPS, "%d and %d", held,
                  gaps_held);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, luck_averages_nothing_and_takes_away_most_of_the_noise, 0, RULE_SET_COUNT);
    tcase_add_test(tests, the_margins_hold_the_long_run_mean_19_times_in_20);
}
