/* Quick, seeded versions of `make strength` and `make calibration`. */
#include "bots/trainer/arena.h"
#include "bots/trainer/calibration.h"
#include "engine/model/luck.h"
#include "tests/unit/suite.h"

#include <math.h>

static Share play(const char *hero, const char *rival, RuleSet set, int seats, int games, LuckMeter luck) {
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

/* So few games can show only that the champion is not clearly short of its targets. */
START_TEST(the_champion_wins_its_share_against_the_yardstick) {
    Share duel = play("champion", "yardstick", _i, 2, 1200, LUCK_BY_FORECAST);
    ck_assert_double_gt(duel.share + 2 * duel.error, 0.59);
    Share table = play("champion", "yardstick", _i, 4, 800, LUCK_BY_FORECAST);
    ck_assert_double_gt(table.share + 2 * table.error, 0.38);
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
    enum { GAMES = 1000, TEAM = 5 };
    Contestant bot = arena_contestant("stay-at");
    Rules rules = rules_default(RULES_CLASSIC);
    Rng rng = {3};
    double squares = 0;
    for (int number = 0; number < GAMES; number++) {
        Game game;
        double luck = 0;
        for (game_start(&game, &rules, 4, NULL); game.need != NEED_NOTHING;) {
            if (game_asks(&game)) {
                game_move(&game, arena_move(&bot, &game, &rng), NULL);
                continue;
            }
            Card card = rng_card(&rng, &game.deck);
            luck += luck_of_draw(&game, card, TEAM);
            game_draw(&game, card, NULL);
        }
        squares += pow(((TEAM >> game_winner(&game)) & 1) - luck - 0.5, 2);
    }
    ck_assert_double_lt(squares / GAMES, 0.25 / 4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_bundled_bot_beats_the_one_before_at_four_seats, 1, 5);
    tcase_add_loop_test(tests, the_champion_wins_its_share_against_the_yardstick, RULES_CLASSIC,
                        RULES_REVISED + 1);
    tcase_add_test(tests, the_chances_come_true);
    tcase_add_test(tests, subtracting_luck_removes_most_of_the_noise);
}
