/* The solver against a plain one, and the judge against both. */
#include "engine/model/judge.h"
#include "engine/model/model.h"
#include "engine/original/duel.h"
#include "tests/judge/decisions.h"
#include "tests/judge/plain_solver.h"
#include "tests/unit/scripted.h"

#include <math.h>

enum { SMALL_BUDGET = 2000 };

static Judgement judged(const Game *game, int budget) {
    Judgement judgement;
    ck_assert(judge_position(game, budget, &judgement));
    return judgement;
}

static Game with_totals(Game game, int own, int rivals) {
    game.players[0].total = own;
    game.players[1].total = rivals;
    return game;
}

/* Not a half, so that a mix-up of the seats shows. */
static double lopsided(const Game *game, int seat) {
    (void)game;
    return seat == 0 ? 0.3 : 0.7;
}

static double by_model(const Game *game, int seat) {
    double chances[MAX_SEATS];
    model_chances(game, chances);
    return chances[seat];
}

static double by_wrong_model(const Game *game, int seat) {
    return fmin(1, fmax(0, by_model(game, seat) + (seat == 0 ? 1 : -1) * JUDGE_LATER_ROUND_DOUBT));
}

static double plain_after(const Game *game, Move move, LaterRound *later) {
    Game moved = *game;
    game_move(&moved, move, NULL);
    return plain_solve(&moved, game->actor, game->round, later);
}

/* A duel near its end, whose deck has so few kinds that the plain solver can finish. The hands start with up
 * to six numbers, and the pile is often about to be reshuffled. */
static Game thin_duel(Rng *rng) {
    Rules rules = {.target = DEFAULT_TARGET, .set = (uint16_t)rng_below(rng, 2)};
    uint32_t numbers = 0;
    while (__builtin_popcount(numbers) < FLIP7_NUMBERS)
        numbers |= 1U << rng_below(rng, CARD_NUMBERS);
    Game game = {.round = 1, .seats = 2, .active = 3, .dealer = 1, .card = CARD_NONE};
    game.phase = PHASE_PLAY;
    game.need = NEED_TURN;
    int kinds = 0;
    for (Card card = 0; card < CARD_NUMBERS; card++) {
        if (!((numbers >> card) & 1U))
            continue;
        for (Player *player = game.players; player < game.players + 2; player++)
            if (player->number_count < FLIP7_NUMBERS - 1 && rng_below(rng, 5)) {
                player_take(player, card);
                pile_add(&rules.deck, card);
            }
        if (kinds < 3 && rng_below(rng, 3) && ++kinds)
            pile_set(&game.discard, card, 6);
    }
    pile_add(&game.discard, (Card)__builtin_ctz(numbers));
    for (int extra = 0; extra < 3; extra++) {
        Card card =
            (Card)(extra ? CARD_FREEZE + rng_below(rng, 3) : CARD_PLUS_2 + rng_below(rng, PLUS_KINDS + 1));
        pile_add(&game.discard, card);
    }
    for (Card card = 0; card < CARD_KINDS; card++)
        pile_set(&rules.deck, card, rules.deck.count[card] + game.discard.count[card]);
    for (unsigned cards = 1 + rng_below(rng, game.discard.size); cards > 0; cards--) {
        Card card = rng_card(rng, &game.discard);
        pile_remove(&game.discard, card);
        pile_add(&game.deck, card);
    }
    game.rules = rules;
    for (Player *player = game.players; player < game.players + 2; player++)
        player->total = DEFAULT_TARGET - player_points(player) + (int)rng_below(rng, 14) - 2;
    return game;
}

/* Plays at random, so that all sorts of question come up. */
static Game thin_last_round(Rng *rng) {
    for (;;) {
        Game game = thin_duel(rng);
        if (game.rules.deck.size < 26)
            continue;
        for (unsigned steps = rng_below(rng, 5);
             game.need == NEED_CARD || (game_asks(&game) && steps-- > 0);) {
            Move legal[MAX_LEGAL];
            if (game_legal(&game, legal) > 0)
                game_move(&game, legal[rng_below(rng, 2)], NULL);
            else
                game_draw(&game, rng_card(rng, &game.deck), NULL);
        }
        if (game.round == 1 && duel_is_in_last_round(&game))
            return game;
    }
}

START_TEST(the_solver_agrees_with_the_plain_solver) {
    Rng rng = {1};
    DuelSolver *solver = duel_solver_new(20000);
    DuelSolver *starved = duel_solver_new(3);
    int sorts[SORT_OTHER + 1] = {0};
    int aims = 0;
    int cut_short = 0;
    for (int count = 0; count < 400; count++) {
        Game game = thin_last_round(&rng);
        Move legal[MAX_LEGAL];
        game_legal(&game, legal);
        Bounds solved[2];
        Bounds rough[2];
        REQUIRE(duel_solve(solver, &game, lopsided(&game, game.actor), 0, solved));
        cut_short += !duel_solve(starved, &game, lopsided(&game, game.actor), 0, rough);
        for (int index = 0; index < 2; index++) {
            double plain = plain_after(&game, legal[index], lopsided);
            REQUIRE(fabs(solved[index].low - plain) < 1e-6 && fabs(solved[index].high - plain) < 1e-6);
            REQUIRE(rough[index].low - 1e-6 <= plain && plain <= rough[index].high + 1e-6);
        }
        sorts[sort_of(&game)]++;
        aims += game.need == NEED_TARGET;
    }
    ck_assert(sorts[SORT_CHASE] > 50 && sorts[SORT_RACE] > 50 && aims > 5 && cut_short > 50);
    free(solver);
    free(starved);
}
END_TEST

START_TEST(the_judge_agrees_with_the_plain_solver_and_its_margins_hold) {
    Rng rng = {2};
    int exact = 0;
    int bounded = 0;
    for (int count = 0; count < 60; count++) {
        Game game = thin_last_round(&rng);
        Advice whole = judged(&game, JUDGE_BUDGET).advice;
        Judgement cut = judged(&game, 200);
        for (int index = 0; index < 2; index++) {
            REQUIRE(fabs(whole.win[index] - plain_after(&game, whole.move[index], by_model)) < 1e-9);
            if (isnan(cut.margin[index]))
                continue;
            double plain = plain_after(&game, whole.move[index], by_wrong_model);
            REQUIRE(fabs(cut.advice.win[index] - plain) <= cut.margin[index] + 1e-12);
            exact += cut.margin[index] == 0 && plain > 0 && plain < 1;
            bounded += cut.margin[index] > 0;
        }
    }
    ck_assert(exact > 10 && bounded > 5);
}
END_TEST

START_TEST(the_judge_follows_the_solver_in_a_chase_with_a_full_pile) {
    Game game = with_totals(table_of(RULES_REVISED, "10 12 | 11 12 stayed"), _i ? 160 : 170, 180);
    DuelSolver *solver = duel_solver_new(100000);
    Bounds solved[2];
    ck_assert(duel_solve(solver, &game, 0.5, 0.001, solved));
    free(solver);
    Judgement judgement = judged(&game, JUDGE_BUDGET);
    ck_assert_int_eq(judgement.advice.move[judgement.advice.best], MOVE_HIT);
    ck_assert(judgement.advice.win[0] == 0 && judgement.margin[0] == 0);
    ck_assert_double_eq_tol(judgement.advice.win[1], (solved[1].low + solved[1].high) / 2, 0.001);
    ck_assert(judgement.margin[1] > 0);
    /* 8,000 plain games between champions gave these, to within 0.011. */
    ck_assert_double_eq_tol(judgement.advice.win[1], _i ? 0.244 : 0.456, 0.011);
}
END_TEST

START_TEST(the_sequel_and_larger_tables_are_exact_where_they_are_small) {
    Game game = with_totals(table_of(RULES_VENGEANCE, "1 2 3 4 5 6 | 12 13 stayed | 9 busted"), 170, 180);
    game.discard = game.deck;
    game.deck = (Pile){0};
    for (const Card *card = (const Card[]){6, 6, 5, 12, 0}; *card; card++) {
        pile_remove(&game.discard, *card);
        pile_add(&game.deck, *card);
    }
    Judgement judgement = judged(&game, SMALL_BUDGET);
    ck_assert(judgement.advice.win[0] == 0 && judgement.margin[0] == 0);
    ck_assert(judgement.advice.win[1] == 0.25 && judgement.margin[1] == 0);
}
END_TEST

START_TEST(an_early_position_has_no_margin_and_repeats) {
    Game game = table_of(_i, "7 11 | 4 | 9 12 stayed");
    Judgement first = judged(&game, SMALL_BUDGET);
    Judgement again = judged(&game, SMALL_BUDGET);
    Advice champion;
    advice_for(&game, &champion);
    for (int index = 0; index < 2; index++) {
        ck_assert(isnan(first.margin[index]));
        ck_assert(first.advice.win[index] == again.advice.win[index]);
        ck_assert(first.advice.win[index] != champion.win[index]);
        ck_assert_double_eq_tol(first.advice.win[index], champion.win[index], 0.03);
    }
}
END_TEST

START_TEST(any_question_is_answered_on_any_budget) {
    static const int SEATS[] = {1, 2, 5, MAX_SEATS};
    Decisions games = {
        .edition = EDITIONS[_i % 2], .fewest_seats = SEATS[_i / 2], .most_seats = SEATS[_i / 2]};
    for (int count = 0; count < 150; count++) {
        decisions_next(&games);
        Game game = games.game;
        if (count % 7 == 0)
            game_forfeit(&game, game.seats - 1);
        Advice advice = judged(&game, count % 3 * 150).advice;
        ck_assert_int_eq(advice.count, games.advice.count);
        for (int index = 0; index < advice.count; index++)
            ck_assert(advice.win[index] >= 0 && advice.win[index] <= advice.win[advice.best] &&
                      advice.win[advice.best] <= 1);
    }
}
END_TEST

START_TEST(a_round_that_can_last_for_ever_is_judged) {
    Game game = with_totals(table_of(RULES_CLASSIC, "5 second_chance | 11 12 stayed"), 100, 180);
    game.deck = (Pile){0};
    pile_add(&game.deck, 5);
    Judgement judgement = judged(&game, JUDGE_BUDGET);
    ck_assert(judgement.advice.win[0] == 0 && judgement.advice.win[1] < 0.5);
}
END_TEST

START_TEST(a_review_never_blames_the_judges_move) {
    Decisions games = {.edition = &ORIGINAL, .fewest_seats = 2, .most_seats = 2};
    Advice hint;
    do {
        decisions_next(&games);
        hint = judged(&games.game, SMALL_BUDGET).advice;
    } while (hint.best == games.advice.best);
    Advice review;
    ck_assert(judge_second_opinion(&games.game, hint.move[hint.best], SMALL_BUDGET, &review));
    ck_assert_int_eq(review.best, hint.best);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_review_never_blames_the_judges_move);
    tcase_add_test(tests, the_solver_agrees_with_the_plain_solver);
    tcase_add_test(tests, the_judge_agrees_with_the_plain_solver_and_its_margins_hold);
    tcase_add_loop_test(tests, the_judge_follows_the_solver_in_a_chase_with_a_full_pile, 0, 2);
    tcase_add_test(tests, the_sequel_and_larger_tables_are_exact_where_they_are_small);
    tcase_add_loop_test(tests, an_early_position_has_no_margin_and_repeats, 0, RULE_SET_COUNT);
    tcase_add_loop_test(tests, any_question_is_answered_on_any_budget, 0, 8);
    tcase_add_test(tests, a_round_that_can_last_for_ever_is_judged);
}
