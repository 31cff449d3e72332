#include "engine/game/position.h"
#include "engine/original/cards.h"
#include "tests/unit/suite.h"

#include <cjson/cJSON.h>
#include <string.h>

enum { SCENARIOS = 45 };

static cJSON *read_scenario(int index) {
    FILE *file = open_test_data("scenarios.jsonl");
    cJSON *scenario = NULL;
    char line[2048];
    int count = 0;
    while (fgets(line, sizeof line, file))
        if (count++ == index)
            scenario = cJSON_Parse(line);
    fclose(file);
    ck_assert_int_eq(count, SCENARIOS);
    ck_assert_ptr_nonnull(scenario);
    return scenario;
}

static Move scenario_move(const cJSON *answer) {
    if (cJSON_IsNumber(answer))
        return answer->valueint;
    return strcmp(answer->valuestring, "hit") == 0 ? MOVE_HIT : MOVE_STAY;
}

START_TEST(a_stacked_round_scores_as_its_scenario_says) {
    cJSON *scenario = read_scenario(_i);
    const char *name = cJSON_GetObjectItem(scenario, "name")->valuestring;
    Rules rules = rules_default(strcmp(cJSON_GetObjectItem(scenario, "rules")->valuestring, "revised") == 0);
    const cJSON *card = cJSON_GetObjectItem(scenario, "stack")->child;
    const cJSON *move = cJSON_GetObjectItem(scenario, "moves")->child;
    Game game;
    game_start(&game, &rules, cJSON_GetObjectItem(scenario, "seats")->valueint, NULL);
    while (game.round == 1) {
        if (game.need == NEED_CARD) {
            ck_assert_msg(card != NULL, "%s: a card too many is drawn", name);
            game_draw(&game, card_from_name(card->valuestring, strlen(card->valuestring)), NULL);
            card = card->next;
        } else {
            ck_assert_msg(move != NULL, "%s: a question too many is asked", name);
            ck_assert_msg(game.actor == move->child->valueint, "%s: the wrong seat is asked", name);
            game_move(&game, scenario_move(move->child->next), NULL);
            move = move->next;
        }
    }
    ck_assert_msg(!card && !move, "%s: the round ends early", name);
    for (int seat = 0; seat < game.seats; seat++)
        ck_assert_msg(game.players[seat].total ==
                          cJSON_GetArrayItem(cJSON_GetObjectItem(scenario, "points"), seat)->valueint,
                      "%s: seat %d scores %d", name, seat, game.players[seat].total);
    cJSON_Delete(scenario);
}
END_TEST

static Game new_game(RuleSet set, int seats, int target) {
    Rules rules = rules_default(set);
    rules.target = (uint16_t)target;
    Game game;
    game_start(&game, &rules, seats, NULL);
    return game;
}

static void deal_two_and_stay(Game *game, Card first, Card second) {
    game_draw(game, first, NULL);
    game_draw(game, second, NULL);
    game_move(game, MOVE_STAY, NULL);
    game_move(game, MOVE_STAY, NULL);
}

/* Leaves `keep` alone in the pile, with the rest in the discards or out of play on the table. */
static void strip_deck(Game *game, Card keep, Pile *destination) {
    for (Card card = 0; card < CARD_KINDS; card++)
        while (game->deck.count[card] > (card == keep)) {
            pile_remove(&game->deck, card);
            pile_add(card_is_number(card) ? destination : &game->discard, card);
        }
}

START_TEST(a_tie_at_the_top_plays_another_round_with_the_next_dealer) {
    Game game = new_game(RULES_CLASSIC, 2, 10);
    deal_two_and_stay(&game, 12, 12);
    ck_assert_int_eq(game.round, 2);
    ck_assert_int_eq(game.dealer, 0);
    ck_assert_int_eq(game.actor, 1);
    ck_assert_int_eq(game.deck.count[12], 10);
    ck_assert_int_eq(game.discard.count[12], 2);
    deal_two_and_stay(&game, 3, 2);
    ck_assert_int_eq(game.need, NEED_NOTHING);
    ck_assert_int_eq(game_winner(&game), 1);
}
END_TEST

START_TEST(a_forfeited_seat_ends_the_game_but_cannot_win) {
    Game game = new_game(RULES_CLASSIC, 2, 10);
    game_forfeit(&game, 0);
    deal_two_and_stay(&game, 12, 3);
    ck_assert_int_eq(game.need, NEED_NOTHING);
    ck_assert_int_eq(game_winner(&game), 1);
    game_forfeit(&game, 1);
    ck_assert_int_eq(game_winner(&game), NO_SEAT);
}
END_TEST

START_TEST(an_empty_pile_is_refilled_before_a_question_without_the_cards_on_the_table) {
    Game game = new_game(RULES_CLASSIC, 1, 200);
    Events events;
    strip_deck(&game, 5, &game.discard);
    game_draw(&game, 5, &events);
    ck_assert_int_eq(game.need, NEED_TURN);
    ck_assert_int_eq(game.deck.size, 93);
    ck_assert_int_eq(events.list[1].kind, EVENT_SHUFFLE);
    ck_assert_int_eq(events.list[1].value, 93);
}
END_TEST

START_TEST(discards_without_a_number_end_the_round) {
    Game game = new_game(RULES_CLASSIC, 2, 200);
    strip_deck(&game, 5, &game.spent);
    game_draw(&game, 5, NULL);
    ck_assert_int_eq(game.round, 2);
    ck_assert_int_eq(game.players[0].total, 5);
    ck_assert_int_eq(game.deck.size, 94);
}
END_TEST

START_TEST(a_revised_bust_discards_cards_set_aside_in_an_outer_flip_three) {
    Game game = new_game(RULES_REVISED, 2, 200);
    game_draw(&game, CARD_FLIP_THREE, NULL);
    game_move(&game, 0, NULL);
    game_draw(&game, CARD_FLIP_THREE, NULL);
    game_draw(&game, CARD_FREEZE, NULL);
    game_draw(&game, 9, NULL);
    game_move(&game, 0, NULL);
    game_draw(&game, 9, NULL);
    ck_assert_int_eq(game.depth, 0);
    ck_assert_int_eq(game.discard.count[CARD_FREEZE], 1);
    ck_assert_int_eq(game.need, NEED_CARD);
    ck_assert_int_eq(game.actor, 1);
}
END_TEST

START_TEST(the_harmless_target_is_listed_first) {
    Move legal[MAX_LEGAL];
    Game game = new_game(RULES_CLASSIC, 3, 200);
    game_draw(&game, 4, NULL);
    Game gift = game;
    game_draw(&game, CARD_FREEZE, NULL);
    ck_assert_int_eq(game_legal(&game, legal), 3);
    ck_assert_mem_eq(legal, ((Move[]){2, 0, 1}), 3 * sizeof(Move));
    game_draw(&gift, CARD_SECOND_CHANCE, NULL);
    ck_assert_int_eq(game_legal(&gift, legal), 3);
    ck_assert_mem_eq(legal, ((Move[]){1, 2, 0}), 3 * sizeof(Move));
}
END_TEST

static uint32_t second_chance_holders(const Game *game) {
    uint32_t holders = 0;
    for (int seat = 0; seat < game->seats; seat++)
        holders |= (uint32_t)player_holds(&game->players[seat], CARD_SECOND_CHANCE) << seat;
    return holders;
}

/* Five seats have been dealt a card each, and seat 2 draws a Second Chance. */
static Game draw_second_chance(RuleSet set, uint32_t holders, uint32_t stayed) {
    Game game = new_game(set, 5, 200);
    for (int seat = 0; seat < game.seats; seat++)
        game_draw(&game, (Card)(seat + 3), NULL);
    for (int seat = 0; seat < game.seats; seat++) {
        if (holders >> seat & 1U)
            player_take(&game.players[seat], CARD_SECOND_CHANCE);
        if (stayed >> seat & 1U)
            game.players[seat].status = STATUS_STAYED;
    }
    game.active &= ~stayed;
    game.turn = game.actor = 2;
    game_move(&game, MOVE_HIT, NULL);
    game_draw(&game, CARD_SECOND_CHANCE, NULL);
    return game;
}

START_TEST(a_classic_spare_second_chance_goes_to_the_next_active_seat_that_has_none) {
    static const struct {
        uint32_t holders, stayed;
        int receiver;
    } cases[] = {{1 << 2, 0, 3}, {1 << 2 | 1 << 3, 0, 4}, {1 << 2, 1 << 3, 4}, {1 << 2 | 1 << 4, 1 << 3, 0}};
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        Game game = draw_second_chance(RULES_CLASSIC, cases[index].holders, cases[index].stayed);
        ck_assert_int_eq(game.need, NEED_TURN);
        ck_assert_uint_eq(second_chance_holders(&game), cases[index].holders | 1U << cases[index].receiver);
    }
}
END_TEST

START_TEST(a_revised_spare_second_chance_is_given_by_choice_and_a_first_is_kept) {
    Move legal[MAX_LEGAL];
    Game game = draw_second_chance(RULES_REVISED, 1 << 2 | 1 << 4, 1 << 0);
    ck_assert_int_eq(game_legal(&game, legal), 2);
    ck_assert_mem_eq(legal, ((Move[]){3, 1}), 2 * sizeof(Move));
    game = draw_second_chance(RULES_REVISED, 0, 0);
    ck_assert_uint_eq(second_chance_holders(&game), 1 << 2);
}
END_TEST

START_TEST(when_the_leader_has_forfeited_the_lowest_seat_wins_a_tie_behind_it) {
    static const Card cards[] = {3, 12, 7, 7, 7};
    Game game = new_game(RULES_CLASSIC, 5, 10);
    game_forfeit(&game, 1);
    for (int seat = 0; seat < game.seats; seat++)
        game_draw(&game, cards[seat], NULL);
    for (int seat = 0; seat < game.seats; seat++)
        game_move(&game, MOVE_STAY, NULL);
    ck_assert_int_eq(game.need, NEED_NOTHING);
    ck_assert_int_eq(game_winner(&game), 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_stacked_round_scores_as_its_scenario_says, 0, SCENARIOS);
    tcase_add_test(tests, a_tie_at_the_top_plays_another_round_with_the_next_dealer);
    tcase_add_test(tests, a_forfeited_seat_ends_the_game_but_cannot_win);
    tcase_add_test(tests, an_empty_pile_is_refilled_before_a_question_without_the_cards_on_the_table);
    tcase_add_test(tests, discards_without_a_number_end_the_round);
    tcase_add_test(tests, a_revised_bust_discards_cards_set_aside_in_an_outer_flip_three);
    tcase_add_test(tests, a_classic_spare_second_chance_goes_to_the_next_active_seat_that_has_none);
    tcase_add_test(tests, a_revised_spare_second_chance_is_given_by_choice_and_a_first_is_kept);
    tcase_add_test(tests, when_the_leader_has_forfeited_the_lowest_seat_wins_a_tie_behind_it);
    tcase_add_test(tests, the_harmless_target_is_listed_first);
}
