/* Quick, seeded versions of `make strength` and `make calibration`. */
#include "bots/trainer/arena.h"
#include "bots/trainer/calibration.h"
#include "tests/unit/suite.h"

#include <math.h>

static Share play(const char *hero, const char *rival, RuleSet set, int seats, int games, LuckSource luck) {
    Match match = {arena_contestant(hero), arena_contestant(rival), rules_default(set), seats, games, luck};
    return arena_play(&match, &(Rng){1});
}

START_TEST(each_bundled_bot_beats_the_one_before_at_four_seats) {
    static const char *const ladder[] = {"random", "stay-at", "counter", "racer", "champion"};
    bool is_champion = _i == 4;
    Share share = play(ladder[_i], ladder[_i - 1], RULES_CLASSIC, 4, is_champion ? 600 : 4000,
                       is_champion ? LUCK_BY_FORECAST : LUCK_LEFT_IN);
    ck_assert_double_gt(share.share - 2 * share.error, 0.25);
}
END_TEST

/* So few games cannot show that the champion meets its targets; `make strength` does. These pin how it plays:
 * the wins are counted, so they change only if one of its moves, or the yardstick's, does. */
START_TEST(the_champion_wins_exactly_the_seeded_games_that_it_always_has) {
    static const int wins[2][2] = {[RULES_CLASSIC] = {345, 169}, [RULES_REVISED] = {364, 169}};
    ck_assert_int_eq(lround(600 * play("champion", "yardstick", _i, 2, 600, LUCK_LEFT_IN).share),
                     wins[_i][0]);
    ck_assert_int_eq(lround(400 * play("champion", "yardstick", _i, 4, 400, LUCK_LEFT_IN).share),
                     wins[_i][1]);
}
END_TEST

START_TEST(the_chances_come_true) {
    Band bands[BANDS] = {{0}};
    calibration_play(2, 1500, bands, &(Rng){2});
    for (int band = 0; band < BANDS; band++)
        ck_assert_double_eq_tol(bands[band].won / bands[band].calls,
                                bands[band].predicted / bands[band].calls, 0.04);
}
END_TEST

START_TEST(subtracting_luck_removes_most_of_the_noise) {
    Share raw = play("stay-at", "stay-at", RULES_CLASSIC, 4, 1000, LUCK_LEFT_IN);
    Share adjusted = play("stay-at", "stay-at", RULES_CLASSIC, 4, 1000, LUCK_BY_FORECAST);
    ck_assert_double_gt(pow(raw.error / adjusted.error, 2), 5);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_bundled_bot_beats_the_one_before_at_four_seats, 1, 5);
    tcase_add_loop_test(tests, the_champion_wins_exactly_the_seeded_games_that_it_always_has, RULES_CLASSIC,
                        RULES_REVISED + 1);
    tcase_add_test(tests, the_chances_come_true);
    tcase_add_test(tests, subtracting_luck_removes_most_of_the_noise);
}
