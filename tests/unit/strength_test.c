/* The bundled bots, and quick, seeded versions of `make strength` and `make calibration`. */
#include "bots/strategy/strategy.h"
#include "bots/trainer/arena.h"
#include "bots/trainer/calibration.h"
#include "tests/unit/scripted.h"

#include <math.h>

static Share play(const char *hero, const char *rival, RuleSet set, int seats, int games, LuckSource luck) {
    Match match = {arena_contestant(hero), arena_contestant(rival), rules_default(set), seats, games, luck};
    return arena_play(&match, &(Rng){1});
}

START_TEST(each_bundled_bot_beats_the_one_before_at_four_seats) {
    static const char *const ladder[] = {"random", "stay-at", "counter", "racer", "champion"};
    int rung = 1 + _i % 4;
    bool is_champion = rung == 4;
    Share share = play(ladder[rung], ladder[rung - 1], _i < 4 ? RULES_CLASSIC : RULES_VENGEANCE, 4,
                       is_champion ? 600 : 2000, is_champion ? LUCK_BY_FORECAST : LUCK_LEFT_IN);
    ck_assert_double_gt(share.share - 2 * share.error, 0.25);
}
END_TEST

/* So few games cannot show that the champion meets its targets; `make strength` does. These pin how it plays:
 * the wins are counted, so they change only if one of its moves, or the yardstick's, does. */
START_TEST(the_champion_wins_exactly_the_seeded_games_that_it_always_has) {
    static const int wins[RULE_SET_COUNT][2] = {{345, 169}, {364, 169}, {94, 44}, {87, 45}};
    for (int table = 0; table < 2; table++) {
        int games = (table ? 400 : 600) / (_i < RULES_VENGEANCE ? 1 : 4);
        Share share = play("champion", "yardstick", _i, 2 + 2 * table, games, LUCK_LEFT_IN);
        ck_assert_int_eq(lround(games * share.share), wins[_i][table]);
    }
}
END_TEST

START_TEST(the_chances_come_true) {
    Band bands[BANDS] = {{0}};
    calibration_play(EDITIONS[_i], 2, 1500, bands, &(Rng){2});
    for (int band = 0; band < BANDS; band++)
        ck_assert_double_eq_tol(bands[band].won / bands[band].calls,
                                bands[band].predicted / bands[band].calls, 0.04);
}
END_TEST

START_TEST(subtracting_luck_removes_most_of_the_noise) {
    Share raw = play("stay-at", "stay-at", _i ? RULES_VENGEANCE : RULES_CLASSIC, 4, 1000, LUCK_LEFT_IN);
    Share adjusted =
        play("stay-at", "stay-at", _i ? RULES_VENGEANCE : RULES_CLASSIC, 4, 1000, LUCK_BY_FORECAST);
    ck_assert_double_gt(pow(raw.error / adjusted.error, 2), 5);
}
END_TEST

/* Seat 0 has a total of 50, seat 1 of 20 and seat 2 of 150. */
static const struct {
    Move (*strategy)(const Game *game);
    RuleSet set;
    const char *hands, *script, *answer;
} ANSWERS[] = {
    {yardstick_move, RULES_VENGEANCE, "13 12 1 | 4 | 5", "", "hit"},
    {yardstick_move, RULES_VENGEANCE, "13 12 2 | 4 | 5", "", "stay"},
    {yardstick_move, RULES_VENGEANCE, "9 | 13 12 | 5", "hit half", ">2"},
    {yardstick_move, RULES_VENGEANCE, "9 | 13 12 | 5 busted", "hit flip_four", ">1"},
    {yardstick_move, RULES_BRUTAL, "9 | 13 12 | 5 busted", "hit -2", ">2"},
    {yardstick_move, RULES_VENGEANCE, "9 | 9 | 5 busted", "hit steal", ">0"},
    {yardstick_move, RULES_BRUTAL, "1 2 3 4 5 6 | 4 | 5", "hit 7", ">0"},
    {yardstick_move, RULES_VENGEANCE, "9 -6 | 11 2 | 5", "hit discard >0", "0:-6"},
    {yardstick_move, RULES_VENGEANCE, "9 -6 | 12 2 | 5", "hit discard >0", "1:12"},
    {yardstick_move, RULES_VENGEANCE, "12 | 12 8 | 8 3", "hit steal >0", "1:8"},
    {yardstick_move, RULES_VENGEANCE, "9 | 2 10 11 | 3 10 11", "hit swap >0", "1:10"},
    {yardstick_move, RULES_VENGEANCE, "9 | 2 10 11 | 3 10 11", "hit swap >0 1:10", "2:11"},
    {counter_move, RULES_VENGEANCE, "1 2 3 4 5 13 | 4 | 5", "", "hit"},
    {counter_move, RULES_VENGEANCE, "11 12 13 | 4 | 5", "", "stay"},
    {counter_move, RULES_VENGEANCE, "9 | 13 12 11 stayed | 5 6 stayed", "hit half", ">1"},
    {racer_move, RULES_VENGEANCE, "9 | 13 12 11 stayed | 5 6 stayed", "hit half", ">2"},
    {racer_move, RULES_VENGEANCE, "11 12 13 | 4 | 13 12 11 10 9 stayed", "", "hit"},
    {racer_move, RULES_VENGEANCE, "9 | 4 busted | 9", "hit steal", ">2"},
};

START_TEST(the_sequels_bots_answer_as_their_names_say) {
    Game game = table_of(ANSWERS[_i].set, ANSWERS[_i].hands);
    game.players[0].total = 50;
    game.players[1].total = 20;
    game.players[2].total = 150;
    play_with_events(&game, ANSWERS[_i].script, NULL);
    ck_assert_int_eq(ANSWERS[_i].strategy(&game), move_called(&game, ANSWERS[_i].answer));
}
END_TEST

/* A slip in the rules or in the yardstick would move these means. */
START_TEST(yardsticks_are_asked_as_often_as_in_an_independent_engine) {
    enum { GAMES = 4000 };
    Rules rules = rules_default(RULES_VENGEANCE);
    Rng rng = {3};
    double questions = 0;
    Game game;
    for (int number = 0; number < GAMES; number++)
        for (game_start(&game, &rules, _i ? 4 : 2, NULL); game.need != NEED_NOTHING;) {
            questions += game_asks(&game);
            if (game_asks(&game))
                game_move(&game, yardstick_move(&game), NULL);
            else
                game_draw(&game, rng_card(&rng, &game.deck), NULL);
        }
    ck_assert_double_eq_tol(questions / GAMES, _i ? 156 : 77, 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_bundled_bot_beats_the_one_before_at_four_seats, 0, 8);
    tcase_add_loop_test(tests, the_champion_wins_exactly_the_seeded_games_that_it_always_has, RULES_CLASSIC,
                        RULE_SET_COUNT);
    tcase_add_loop_test(tests, the_chances_come_true, 0, 2);
    tcase_add_loop_test(tests, subtracting_luck_removes_most_of_the_noise, 0, 2);
    tcase_add_loop_test(tests, the_sequels_bots_answer_as_their_names_say, 0,
                        sizeof ANSWERS / sizeof *ANSWERS);
    tcase_add_loop_test(tests, yardsticks_are_asked_as_often_as_in_an_independent_engine, 0, 2);
}
