#include "engine/original/solo.h"
#include "tests/unit/positions.h"
#include "tests/unit/suite.h"

#include <math.h>

static Solo solve_fresh_deck_below(Card first_left_out) {
    Pile pile = FULL_DECK;
    for (Card card = first_left_out; card < CARD_KINDS; card++)
        pile_set(&pile, card, 0);
    Solo solo;
    ck_assert_int_eq(solo_solve(&(Player){0}, &pile, &solo), SOLO_SOLVED);
    return solo;
}

START_TEST(the_published_values_come_out_to_nine_decimals) {
    ck_assert_double_eq_tol(solve_fresh_deck_below(CARD_PLUS_2).hit, 18.5652176141, 5e-10);
    ck_assert_double_eq_tol(solve_fresh_deck_below(CARD_FREEZE).hit, 20.2291054307, 5e-10);
    Solo whole = solve_fresh_deck_below(CARD_KINDS);
    ck_assert_double_eq_tol(whole.hit, 22.2504034143, 5e-10);
    ck_assert_int_le(whole.states, SOLO_MOST_STATES);
}
END_TEST

/* Tries every order of the pile through the real rules. */
static double hit_by_brute_force(const Game *game) {
    double sum = 0;
    for (Card card = 0; card < CARD_KINDS; card++) {
        if (game->deck.count[card] == 0)
            continue;
        Game next = *game;
        next.need = NEED_CARD;
        game_draw(&next, card, NULL);
        double value = next.players[0].total + player_points(&next.players[0]);
        if (next.round == game->round && game->deck.size > 1)
            value = fmax(value, hit_by_brute_force(&next));
        sum += game->deck.count[card] * value;
    }
    return sum / game->deck.size;
}

START_TEST(any_hand_and_a_small_pile_agree_with_brute_force) {
    Rng rng = {(uint64_t)_i};
    Rules rules = rules_default(RULES_REVISED);
    pile_set(&rules.deck, CARD_FREEZE, 0);
    pile_set(&rules.deck, CARD_FLIP_THREE, 0);
    Game game;
    game_start(&game, &rules, 1, NULL);
    Pile rest = game.deck;
    game.deck = (Pile){0};
    for (int dealt = 0; dealt < 7 + _i % 7; dealt++) {
        bool wants_guard = rng_below(&rng, 5) == 0 && rest.count[CARD_SECOND_CHANCE] > 0;
        Card card = wants_guard ? CARD_SECOND_CHANCE : rng_card(&rng, &rest);
        pile_remove(&rest, card);
        if (dealt < 7)
            pile_add(&game.deck, card);
        else if (!player_holds(&game.players[0], card))
            player_take(&game.players[0], card);
    }
    Solo solo;
    ck_assert_int_eq(solo_solve(&game.players[0], &game.deck, &solo), SOLO_SOLVED);
    ck_assert_double_eq(solo.stay, player_points(&game.players[0]));
    ck_assert_double_eq_tol(solo.hit, hit_by_brute_force(&game), 1e-9);
}
END_TEST

START_TEST(with_nothing_to_draw_a_hit_is_worth_the_hand) {
    Player player = {0};
    Pile pile = {0};
    Solo solo;
    player_take(&player, 9);
    pile_add(&pile, CARD_FREEZE);
    ck_assert_int_eq(solo_solve(&player, &pile, &solo), SOLO_SOLVED);
    ck_assert_double_eq(solo.hit, 9);
}
END_TEST

START_TEST(a_hand_that_cannot_draw_is_refused) {
    Player player = {0};
    Solo solo;
    player_take(&player, CARD_X2);
    ck_assert_int_eq(solo_solve(&player, &FULL_DECK, &solo), SOLO_IMPOSSIBLE);
    ck_assert_int_eq(solo_solve(&(Player){.status = STATUS_BUSTED}, &FULL_DECK, &solo), SOLO_IMPOSSIBLE);
    for (Card card = 0; card < FLIP7_NUMBERS; card++)
        player_take(&player, card);
    ck_assert_int_eq(solo_solve(&player, &(Pile){0}, &solo), SOLO_IMPOSSIBLE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_published_values_come_out_to_nine_decimals);
    tcase_add_loop_test(tests, any_hand_and_a_small_pile_agree_with_brute_force, 0, 21);
    tcase_add_test(tests, with_nothing_to_draw_a_hit_is_worth_the_hand);
    tcase_add_test(tests, a_hand_that_cannot_draw_is_refused);
}
