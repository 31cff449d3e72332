/* The promises of engine/odds and engine/model, at every table size and under house rules. */
#include "bots/strategy/strategy.h"
#include "engine/game/position.h"
#include "engine/game/recorded_game.h"
#include "engine/model/advice.h"
#include "engine/model/luck.h"
#include "engine/model/model.h"
#include "engine/model/lookahead.h"
#include "engine/original/odds.h"
#include "tests/unit/positions.h"
#include "tests/unit/suite.h"

#include <math.h>

static void check_odds(const Game *game) {
    if (game->need != NEED_TURN)
        return;
    const Player *player = &game->players[game->actor];
    double bust = 0;
    double gain = 0;
    for (Card card = 0; card < CARD_FREEZE; card++) {
        double chance = (double)game->deck.count[card] / game->deck.size;
        bool busts = player_holds(player, card) && !player_holds(player, CARD_SECOND_CHANCE);
        Player after = *player;
        if (!player_holds(player, card))
            player_take(&after, card);
        bust += busts * chance;
        gain += chance * (!busts * player_points(&after) - player_points(player));
    }
    REQUIRE(fabs(odds_bust(game, game->actor) - bust) < 1e-12);
    REQUIRE(fabs(odds_gain(game, game->actor) - gain) < 1e-12);
}

START_TEST(the_odds_match_trying_every_card) {
    Rng rng = {1};
    for (int number = 0; number < 200; number++)
        visit_random_game(3, false, &rng, check_odds);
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
    for (Card card = 0; card < CARD_KINDS; card++)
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
        visit_random_game(_i, number % 2, &rng, check_everything);
}
END_TEST

static void check_batch(const Game *game) {
    if (game->need != NEED_CARD)
        return;
    Outcomes outcomes;
    search_outcomes(&CHAMPION, game, 1, &outcomes);
    for (Card card = 0; card < CARD_KINDS; card++) {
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
    visit_random_game(5, false, &(Rng){3}, check_batch);
}
END_TEST

/* Seat 0 is asked, holding 10, 11 and 12. Any rival has stayed with nothing. */
static Game last_to_play(int seats, int total, int rival_total, int target) {
    Game game = {.rules = rules_default(RULES_CLASSIC),
                 .deck = FULL_DECK,
                 .round = 9,
                 .seats = (uint8_t)seats,
                 .phase = PHASE_PLAY,
                 .need = NEED_TURN,
                 .card = CARD_NONE};
    game.rules.target = (uint16_t)target;
    game.players[0].total = total;
    for (Card card = 10; card <= 12; card++) {
        pile_remove(&game.deck, card);
        player_take(&game.players[0], card);
    }
    for (int seat = 1; seat < seats; seat++)
        game.players[seat] = (Player){.total = rival_total, .status = STATUS_STAYED};
    position_complete(&game);
    return game;
}

START_TEST(it_banks_a_win_and_gambles_when_staying_loses) {
    Advice advice;
    Game game = last_to_play(2, 167, 150, 200);
    advice_at_depth(&game, _i, &advice);
    ck_assert(advice.move[advice.best] == MOVE_STAY && advice.win[advice.best] == 1);

    game = last_to_play(2, 160, 195, 200);
    pile_remove(&game.deck, 9);
    player_take(&game.players[1], 9);
    advice_at_depth(&game, _i, &advice);
    ck_assert(odds_gain(&game, 0) < 0);
    ck_assert(advice.move[advice.best] == MOVE_HIT && advice.win[0] == 0 && advice.win[1] > 0.2);
}
END_TEST

START_TEST(alone_or_far_from_the_target_it_plays_for_points) {
    Advice advice;
    Game game = last_to_play(_i, 0, 0, MAX_TARGET);
    advice_for(&game, &advice);
    ck_assert_int_eq(advice.move[advice.best], MOVE_STAY);

    game.players[0] = (Player){0};
    game.deck = FULL_DECK;
    advice_for(&game, &advice);
    ck_assert_int_eq(advice.move[advice.best], MOVE_HIT);
}
END_TEST

START_TEST(a_bust_is_bad_luck_for_the_drawer_and_good_luck_for_the_rest) {
    Game game = last_to_play(3, 100, 100, 200);
    game_move(&game, MOVE_HIT, NULL);
    ck_assert_double_lt(luck_of_draw(&game, 12, 1), -0.05);
    ck_assert_double_gt(luck_of_draw(&game, 12, 6), 0.05);
    ck_assert_double_gt(luck_of_draw(&game, CARD_X2, 1), luck_of_draw(&game, 3, 1));
}
END_TEST

START_TEST(a_records_luck_is_the_sum_of_that_before_an_offset_and_that_after) {
    Rules rules = rules_default(RULES_CLASSIC);
    RecordedGame play = {0};
    Rng rng = {8};
    recorded_game_start(&play, &rules, 3, true);
    for (Need need; (need = recorded_game_need(&play)) != NEED_NOTHING;)
        recorded_game_apply(&play, need == NEED_CARD ? (Step){STEP_DRAW, rng_card(&rng, &play.game.deck)}
                                                     : (Step){STEP_MOVE, racer_move(&play.game)});
    double whole[3], before[3], after[3];
    luck_of_record(&rules, 3, play.record, play.length, 0, whole);
    luck_of_record(&rules, 3, play.record, play.length / 2, 0, before);
    luck_of_record(&rules, 3, play.record, play.length, play.length / 2, after);
    for (int seat = 0; seat < 3; seat++) {
        ck_assert(before[seat] != 0 && after[seat] != 0);
        ck_assert_double_eq_tol(before[seat] + after[seat], whole[seat], 1e-12);
    }
    ck_assert_double_gt(whole[game_winner(&play.game)], 0);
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
            habits_note(&habits[game.actor], &game, move);
            game_move(&game, move, NULL);
        }
    ck_assert_double_eq_tol(habits_points_threshold(&habits[0]).at, 27.5, 0.6);
    ck_assert_double_eq_tol(habits_loss_threshold(&habits[1]).at, 0, 0.2);
    ck_assert(habits[0].inputs[HABIT_IGNORES_POINTS] == 0 && habits[1].inputs[HABIT_IGNORES_POINTS] == 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_odds_match_trying_every_card);
    tcase_add_loop_test(tests, chances_sum_to_one_advice_is_legal_and_luck_averages_zero, 1, MAX_SEATS + 1);
    tcase_add_test(tests, a_position_gets_the_same_chances_alone_as_in_a_batch);
    tcase_add_loop_test(tests, it_banks_a_win_and_gambles_when_staying_loses, 1, ADVICE_MAX_DEPTH + 1);
    tcase_add_loop_test(tests, alone_or_far_from_the_target_it_plays_for_points, 1, 5);
    tcase_add_test(tests, a_bust_is_bad_luck_for_the_drawer_and_good_luck_for_the_rest);
    tcase_add_test(tests, a_records_luck_is_the_sum_of_that_before_an_offset_and_that_after);
    tcase_add_test(tests, a_few_games_of_moves_show_where_a_bot_stays);
}
