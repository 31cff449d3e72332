/* The promises of engine/model, in both editions, at every table size and under house rules. */
#include "bots/strategy/strategy.h"
#include "engine/game/position.h"
#include "engine/game/recorded_game.h"
#include "engine/model/advice.h"
#include "engine/model/lookahead.h"
#include "engine/model/luck.h"
#include "engine/model/model.h"
#include "engine/original/odds.h"
#include "tests/unit/positions.h"
#include "tests/unit/scripted.h"

#include <math.h>

static void check_odds(const Game *game) {
    if (game->need != NEED_TURN)
        return;
    double gain = 0;
    for (Card card = 0; card < game_edition(game)->kinds; card++) {
        if (game->deck.count[card] == 0 || game_card(game, card)->is_aimed)
            continue;
        Events events;
        Game drawn = *game;
        game_move(&drawn, MOVE_HIT, NULL);
        game_draw(&drawn, card, &events);
        bool has_ended = drawn.round > game->round || drawn.need == NEED_NOTHING;
        int points = has_ended ? events.points[game->actor] : game_points(&drawn, game->actor);
        gain += (double)game->deck.count[card] / game->deck.size * (points - game_points(game, game->actor));
    }
    REQUIRE(fabs(model_gain(game, game->actor) - gain) < 1e-12);
    REQUIRE(game_analysis(game)->bust(game, game->actor) == game_bust_odds(game, game->actor));
}

START_TEST(the_odds_match_drawing_every_card) {
    Rng rng = {1};
    for (int number = 0; number < 200; number++)
        visit_random_game(number % RULE_SET_COUNT, 3, false, &rng, check_odds);
}
END_TEST

static void check_chances(const Game *game) {
    double chances[MAX_SEATS];
    double sum = 0;
    model_chances(game, chances);
    for (int seat = 0; seat < game->seats; seat++) {
        REQUIRE(chances[seat] >= 0 && chances[seat] <= 1);
        REQUIRE(!game_has_forfeited(game, seat) || chances[seat] == 0);
        REQUIRE(game->need != NEED_NOTHING || chances[seat] == (seat == game_winner(game)));
        sum += chances[seat];
    }
    REQUIRE(fabs(sum - (game_winner(game) != NO_SEAT)) < 1e-12);
}

static void check_advice(const Game *game) {
    Move legal[MAX_LEGAL];
    Advice advice;
    advice_for(game, &advice);
    REQUIRE(advice.count == game_legal(game, legal));
    for (int index = 0; index < advice.count; index++) {
        REQUIRE(advice.move[index] == legal[index]);
        REQUIRE(advice.win[index] >= 0 && advice.win[index] <= advice.win[advice.best]);
        REQUIRE(advice.win[index] <= 1);
    }
}

/* With nothing known of the game before it. */
static double luck_of_draw(const Game *game, Card card, uint32_t seats) {
    LuckMeter meter = {0};
    luck_meter_add(&meter, game, (Step){STEP_DRAW, card});
    return sum_over_seats(meter.luck, seats);
}

static void check_luck(const Game *game) {
    if (game->need != NEED_CARD || game->deck.size % 4 != 1)
        return;
    double mean = 0;
    for (Card card = 0; card < MAX_KINDS; card++)
        if (game->deck.count[card] > 0)
            mean += game->deck.count[card] * luck_of_draw(game, card, 0x15555) / game->deck.size;
    REQUIRE(fabs(mean) < 1e-6); /* The forecaster works in single precision. */
    Card card = pile_card_at(&game->deck, 0);
    REQUIRE(fabs(luck_of_draw(game, card, 0x15555) + luck_of_draw(game, card, 0x2aaaa)) < 1e-5);
    REQUIRE(luck_of_draw(game, card, game->forfeited) == 0);
}

static void check_everything(const Game *game) {
    check_chances(game);
    check_advice(game);
    check_luck(game);
}

START_TEST(chances_sum_to_one_advice_is_legal_and_luck_averages_zero) {
    Rng rng = {(uint64_t)_i};
    for (int number = 0; number < 2 + 40 / (_i * _i); number++)
        visit_random_game((2 * number + number / 2 + _i) % RULE_SET_COUNT, _i, rng_below(&rng, 2), &rng,
                          check_everything);
}
END_TEST

static void check_batch(const Game *game) {
    if (game->need != NEED_CARD)
        return;
    Outcomes outcomes;
    Model champion = model_champion(game);
    lookahead_outcomes(&champion, game, 1, &outcomes);
    for (Card card = 0; card < MAX_KINDS; card++) {
        if (game->deck.count[card] == 0)
            continue;
        double alone[MAX_SEATS];
        Game drawn = *game;
        game_draw(&drawn, card, NULL);
        model_chances(&drawn, alone);
        for (int seat = 0; seat < game->seats; seat++)
            REQUIRE(alone[seat] == outcomes.after[card][seat]);
    }
}

START_TEST(a_position_gets_the_same_chances_alone_as_in_a_batch) {
    visit_random_game(_i, 5, false, &(Rng){3}, check_batch);
}
END_TEST

static Game with_totals(RuleSet set, const char *hands, int total, int rival_total, int target) {
    Game game = table_of(set, hands);
    game.rules.target = (uint16_t)target;
    for (int seat = 0; seat < game.seats; seat++)
        game.players[seat].total = seat ? rival_total : total;
    return game;
}

static Move advised(const Game *game) {
    Advice advice;
    advice_for(game, &advice);
    return advice.move[advice.best];
}

START_TEST(it_banks_a_win_and_gambles_when_staying_loses) {
    for (int depth = 1; depth <= ADVICE_MAX_DEPTH; depth++) {
        Advice advice;
        Game game = with_totals(_i, "10 11 12 | stayed", 167, 150, 200);
        advice_at_depth(&game, depth, &advice);
        ck_assert(advice.move[advice.best] == MOVE_STAY && advice.win[advice.best] == 1);

        game = with_totals(_i, "10 11 12 | 9 stayed", 160, 195, 200);
        advice_at_depth(&game, depth, &advice);
        ck_assert(model_gain(&game, 0) < 0);
        ck_assert(advice.move[advice.best] == MOVE_HIT && advice.win[0] == 0 && advice.win[1] > 0.2);
    }
}
END_TEST

START_TEST(alone_or_far_from_the_target_it_plays_for_points) {
    static const char *const rivals[] = {"", "| stayed", "| stayed | stayed", "| stayed | stayed | stayed"};
    for (int count = 0; count < 4; count++) {
        char hands[64];
        snprintf(hands, sizeof hands, "9 10 11 12 %s", rivals[count]);
        Game game = with_totals(_i, hands, 0, 0, MAX_TARGET);
        ck_assert_int_eq(advised(&game), MOVE_STAY);
        snprintf(hands, sizeof hands, "3 %s", rivals[count]);
        game = with_totals(_i, hands, 0, 0, MAX_TARGET);
        ck_assert_int_eq(advised(&game), MOVE_HIT);
    }
}
END_TEST

/* Seat 0 has a total of 100, and each rival the one given. */
static const struct {
    RuleSet set;
    int rival_total;
    const char *hands, *script, *best;
} PICKS[] = {
    {RULES_VENGEANCE, 100, "5 3 | 10 11 12 stayed | 9 10 11 13 stayed", "hit swap >0 1:11", "2:10"},
    {RULES_VENGEANCE, 100, "12 5 | 12 9 2 stayed", "hit steal >0", "1:9"},
    {RULES_VENGEANCE, 100, "0 12 11 9 | 8 2 stayed", "hit discard >0", "0:0"},
    {RULES_VENGEANCE, 100, "5 | 13 12 11 9 stayed | 2 stayed", "hit flip_four", ">1"},
    {RULES_VENGEANCE, 100, "4 half", "hit discard", "0:half"},
    {RULES_BRUTAL, 180, "1 2 3 4 5 6 | 13 12 stayed", "hit 7", ">1"},
};

START_TEST(it_finds_the_plain_best_pick) {
    Game game = with_totals(PICKS[_i].set, PICKS[_i].hands, 100, PICKS[_i].rival_total, 200);
    play_with_events(&game, PICKS[_i].script, NULL);
    ck_assert_int_eq(advised(&game), move_called(&game, PICKS[_i].best));
}
END_TEST

START_TEST(a_bust_is_bad_luck_for_the_drawer_and_good_luck_for_the_rest) {
    Game game = with_totals(_i, "10 11 12 | 5 stayed | 6 stayed", 100, 100, 200);
    game_move(&game, MOVE_HIT, NULL);
    ck_assert_double_lt(luck_of_draw(&game, 12, 1), -0.05);
    ck_assert_double_gt(luck_of_draw(&game, 12, 6), 0.05);
    ck_assert_double_gt(luck_of_draw(&game, 9, 1), luck_of_draw(&game, 1, 1));
}
END_TEST

START_TEST(a_records_luck_is_the_sum_of_that_before_an_offset_and_that_after) {
    Rules rules = rules_default(_i);
    RecordedGame play = {0};
    Rng rng = {8};
    recorded_game_start(&play, &rules, 3, true);
    for (Need need; (need = recorded_game_need(&play)) != NEED_NOTHING;)
        recorded_game_apply(&play, need == NEED_CARD ? (Step){STEP_DRAW, rng_card(&rng, &play.game.deck)}
                                                     : (Step){STEP_MOVE, racer_move(&play.game)});
    Replay half;
    for (replay_begin(&half, &rules, 3); half.at < play.length / 2;)
        replay_apply(&half, replay_next(&half, play.record, play.length));
    double whole[3], before[3], after[3];
    luck_of_record(&rules, 3, play.record, play.length, 0, whole);
    luck_of_record(&rules, 3, play.record, half.at, 0, before);
    luck_of_record(&rules, 3, play.record, play.length, half.at, after);
    for (int seat = 0; seat < 3; seat++) {
        ck_assert(before[seat] != 0 && after[seat] != 0);
        ck_assert_double_eq_tol(before[seat] + after[seat], whole[seat], 1e-12);
    }
    ck_assert_double_eq_tol(whole[0] + whole[1] + whole[2], 0, 1e-4);
    recorded_game_free(&play);
}
END_TEST

START_TEST(a_few_games_of_moves_show_where_a_bot_stays) {
    Rules rules = rules_default(RULES_CLASSIC);
    Habits habits[2] = {0};
    Rng rng = {9};
    Game game;
    for (int number = 0; number < 5; number++)
        for (game_start(&game, &rules, 2, NULL); game.need != NEED_NOTHING;) {
            if (game.need == NEED_CARD) {
                game_draw(&game, rng_card(&rng, &game.deck), NULL);
                continue;
            }
            Move move = game.actor ? counter_move(&game) : stay_at_move(&game, 28);
            game_analysis(&game)->note_move(&habits[game.actor], &game, move);
            game_move(&game, move, NULL);
        }
    ck_assert_double_eq_tol(habits_points_threshold(&habits[0]).at, 27.5, 0.6);
    ck_assert_double_eq_tol(habits_loss_threshold(&habits[1]).at, 0, 0.2);
    ck_assert(habits[0].inputs[HABIT_IGNORES_POINTS] == 0 && habits[1].inputs[HABIT_IGNORES_POINTS] == 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_odds_match_drawing_every_card);
    tcase_add_loop_test(tests, chances_sum_to_one_advice_is_legal_and_luck_averages_zero, 1, MAX_SEATS + 1);
    tcase_add_loop_test(tests, a_position_gets_the_same_chances_alone_as_in_a_batch, 0, RULE_SET_COUNT);
    tcase_add_loop_test(tests, it_banks_a_win_and_gambles_when_staying_loses, 0, RULE_SET_COUNT);
    tcase_add_loop_test(tests, alone_or_far_from_the_target_it_plays_for_points, 0, RULE_SET_COUNT);
    tcase_add_loop_test(tests, it_finds_the_plain_best_pick, 0, sizeof PICKS / sizeof *PICKS);
    tcase_add_loop_test(tests, a_bust_is_bad_luck_for_the_drawer_and_good_luck_for_the_rest, 0,
                        RULE_SET_COUNT);
    tcase_add_loop_test(tests, a_records_luck_is_the_sum_of_that_before_an_offset_and_that_after, 0,
                        RULE_SET_COUNT);
    tcase_add_test(tests, a_few_games_of_moves_show_where_a_bot_stays);
}
