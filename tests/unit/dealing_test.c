#include "engine/original/cards.h"
#include "referee/tournament/schedule/dealing.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <string.h>

enum { SEATS = 4, LONGEST_HAND = 40 };

static Game new_game(RuleSet set, int seats) {
    Game game;
    Rules rules = rules_default(set);
    game_start(&game, &rules, seats, NULL);
    return game;
}

/* Fails a true distribution about once in a million seeds. */
static void require_fit(const double *seen, const double *expected, int cells) {
    double chi_square = 0;
    int freedom = -1;
    for (int cell = 0; cell < cells; cell++) {
        if (expected[cell] == 0) {
            REQUIRE(seen[cell] == 0);
            continue;
        }
        chi_square += pow(seen[cell] - expected[cell], 2) / expected[cell];
        freedom++;
    }
    ck_assert_double_le(chi_square, freedom + 5 * sqrt(2 * freedom) + 16);
}

START_TEST(a_draw_is_uniform_over_a_pile_of_any_size) {
    enum { DEALS = 100000 };
    static const int sizes[] = {FULL_DECK_SIZE, 60, 20, 3, 1};
    Keys keys;
    keys_from_seed(&keys, "uniform");
    Game game = new_game(RULES_CLASSIC, SEATS);
    for (Rng rng = {1}; game.deck.size > sizes[_i];)
        pile_remove(&game.deck, rng_card(&rng, &game.deck));
    double seen[CARD_KINDS] = {0};
    double expected[CARD_KINDS];
    for (int deal = 0; deal < DEALS; deal++)
        seen[dealer_next(&(Dealer){.keys = &keys, .deal = deal}, &game)]++;
    for (int card = 0; card < CARD_KINDS; card++)
        expected[card] = (double)DEALS * game.deck.count[card] / game.deck.size;
    require_fit(seen, expected, CARD_KINDS);
}

/* Two draws whose keys differ in one part only: the deal, the round, the seat or the seat's count. */
START_TEST(neighbouring_draws_are_independent) {
    enum { DEALS = 200000, CELLS = CARD_KINDS * CARD_KINDS };
    Keys keys;
    keys_from_seed(&keys, "independent");
    Game first = new_game(RULES_CLASSIC, SEATS);
    Game second = first;
    second.round += _i == 1;
    second.actor = (uint8_t)((second.actor + (_i == 2)) % SEATS);
    double seen[CELLS] = {0};
    double expected[CELLS];
    for (int deal = 0; deal < 2 * DEALS; deal += 2) {
        Dealer dealer = {.keys = &keys, .deal = deal};
        Dealer next = {.keys = &keys, .deal = deal + 1};
        Card card = dealer_next(&dealer, &first);
        seen[card * CARD_KINDS + dealer_next(_i == 0 ? &next : &dealer, &second)]++;
    }
    for (int card = 0; card < CARD_KINDS; card++)
        for (int other = 0; other < CARD_KINDS; other++)
            expected[card * CARD_KINDS + other] =
                DEALS * FULL_DECK.count[card] * FULL_DECK.count[other] / pow(FULL_DECK_SIZE, 2);
    require_fit(seen, expected, CELLS);
}

static Move plain_move(const Game *game, int cards_held, int cards_wanted) {
    Move legal[MAX_LEGAL];
    game_legal(game, legal);
    return game->need == NEED_TURN && cards_held < cards_wanted ? MOVE_HIT : legal[0];
}

START_TEST(draws_in_whole_games_follow_the_odds_of_their_piles) {
    Keys keys;
    keys_from_seed(&keys, "games");
    double seen[MAX_KINDS] = {0};
    double expected[MAX_KINDS] = {0};
    for (int deal = 0; deal < 800; deal++) {
        Dealer dealer = {.keys = &keys, .deal = deal};
        for (Game game = new_game((RuleSet)_i, 2 + deal % (MAX_SEATS - 1)); game.need != NEED_NOTHING;) {
            if (game_asks(&game)) {
                game_move(&game, plain_move(&game, dealer.draws[game.actor], 4), NULL);
                continue;
            }
            Card card = dealer_next(&dealer, &game);
            REQUIRE(game.deck.count[card] > 0);
            seen[card]++;
            for (int kind = 0; kind < MAX_KINDS; kind++)
                expected[kind] += (double)game.deck.count[kind] / game.deck.size;
            game_draw(&game, card, NULL);
        }
    }
    require_fit(seen, expected, MAX_KINDS);
}

typedef struct {
    int count[2][SEATS];
    Card cards[2][SEATS][LONGEST_HAND];
} Hands;

/* The first two rounds, where everyone wants four cards, but seat 0 at first wants `first_wanted`. */
static Hands play_two_rounds(RuleSet set, const Keys *keys, int deal, int first_wanted) {
    Hands hands = {0};
    Dealer dealer = {.keys = keys, .deal = deal};
    Game game = new_game(set, SEATS);
    for (int start = game.round, round = 0; round < 2 && game.need != NEED_NOTHING;
         round = game.round - start) {
        int *count = &hands.count[round][game.actor];
        if (game_asks(&game)) {
            game_move(&game, plain_move(&game, *count, round == 0 && game.actor == 0 ? first_wanted : 4),
                      NULL);
            continue;
        }
        Card card = dealer_next(&dealer, &game);
        hands.cards[round][game.actor][(*count)++] = card;
        game_draw(&game, card, NULL);
    }
    return hands;
}

/* A card still changes when the one that its key names has gone elsewhere. From one shuffled deck, only
 * about one in twelve would stay the same. */
START_TEST(one_different_decision_leaves_nearly_all_of_the_other_seats_cards_alone) {
    Keys keys;
    keys_from_seed(&keys, "mirror");
    double same[2] = {0};
    double compared[2] = {0};
    int differing_games = 0;
    for (int deal = 0; deal < 3000; deal++) {
        Hands bold = play_two_rounds((RuleSet)_i, &keys, deal, 2);
        Hands shy = play_two_rounds((RuleSet)_i, &keys, deal, 1);
        differing_games += bold.count[0][0] != shy.count[0][0];
        for (int round = 0; round < 2; round++)
            for (int seat = 1; seat < SEATS; seat++)
                for (int draw = round ? 0 : 2;
                     draw < bold.count[round][seat] && draw < shy.count[round][seat]; draw++) {
                    compared[round]++;
                    same[round] += bold.cards[round][seat][draw] == shy.cards[round][seat][draw];
                }
    }
    ck_assert_int_gt(differing_games, RULE_SETS[_i].edition == &ORIGINAL ? 2500 : 2000);
    ck_assert_double_gt(same[0] / compared[0], 0.95);
    ck_assert_double_gt(same[1] / compared[1], 0.95);
}

START_TEST(a_seed_repeats_its_cards_and_another_seed_does_not) {
    Keys keys[3];
    keys_from_seed(&keys[0], "seed");
    keys_from_seed(&keys[1], "seed");
    keys_from_seed(&keys[2], "seed ");
    for (int deal = 0; deal < 100; deal++) {
        Hands hands[3];
        for (int index = 0; index < 3; index++)
            hands[index] = play_two_rounds(RULES_CLASSIC, &keys[index], deal, 4);
        REQUIRE(memcmp(&hands[0], &hands[1], sizeof(Hands)) == 0);
        REQUIRE(memcmp(&hands[0], &hands[2], sizeof(Hands)) != 0);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_draw_is_uniform_over_a_pile_of_any_size, 0, 5);
    tcase_add_loop_test(tests, neighbouring_draws_are_independent, 0, 4);
    tcase_add_loop_test(tests, draws_in_whole_games_follow_the_odds_of_their_piles, 0, RULE_SET_COUNT);
    tcase_add_loop_test(tests, one_different_decision_leaves_nearly_all_of_the_other_seats_cards_alone, 0,
                        RULE_SET_COUNT);
    tcase_add_test(tests, a_seed_repeats_its_cards_and_another_seed_does_not);
}
