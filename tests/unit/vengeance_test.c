/* The sequel's rules, case by case. What holds for every edition is in edition_test.c. */
#include "engine/game/question.h"
#include "engine/vengeance/cards.h"
#include "tests/unit/scripted.h"

#define COUNT(list) (int)(sizeof(list) / sizeof *(list))

static const struct {
    const char *hand;
    int points, brutal_points;
} SCORES[] = {
    {"3 11 5 7 10 8 4 half -4", 35, 35}, {"4 5 half -6", 0, -2},
    {"0 1 2 3 4 5 6", 36, 36},           {"0 1 2 3 4 5 6 -2 -4 -6 -8 -10", 15, 6},
    {"lucky_13 13 1 2 3 4 5", 56, 56},   {"0 12 13 -4", 0, 0},
    {"0 12 half -4 -10 busted", 0, -14}, {"unlucky_7 9 stayed", 16, 16},
};

START_TEST(a_hand_scores_as_the_rules_say) {
    Game game = table_of(RULES_VENGEANCE, SCORES[_i].hand);
    ck_assert_int_eq(game_points(&game, 0), SCORES[_i].points);
    game.rules.set = RULES_BRUTAL;
    ck_assert_int_eq(game_points(&game, 0), SCORES[_i].brutal_points);
}
END_TEST

/* `after` gives the hands once the script is over, or the totals, after a '=', if it ends the round. `next`
 * is a piece of the question that is then due, with ' for ", or names the seat that draws next. */
typedef struct {
    const char *name;
    RuleSet set;
    const char *hands, *script, *after, *next;
} Case;

#define V RULES_VENGEANCE
#define B RULES_BRUTAL
// clang-format off
static const Case CASES[] = {
    {"Unlucky 7 clears the hand", V, "7 12 -4 | 5", "hit unlucky_7", "unlucky_7 | 5", "'spent':['7','12','-4']"},
    {"a 7 after Unlucky 7 busts", V, "7 12 -4 | 5", "hit unlucky_7 hit 6 hit 7", "unlucky_7 busted | 5 6", "'you':1"},
    {"a stolen Unlucky 7 clears too", V, "7 half | unlucky_7", "hit steal >0", "unlucky_7 |", "draw 1"},
    {"Unlucky 7 leaves waiting cards", V, "9 | 5", "hit flip_four >0 -2 unlucky_7 3 4", "unlucky_7 3 4 | 5", "'card':'-2'"},
    {"Lucky 13 joins a 13", V, "13 | 5", "hit lucky_13", "13 lucky_13 | 5", "'numbers':[13,13]"},
    {"a 13 joins Lucky 13", V, "lucky_13 | 5", "hit 13", "13 lucky_13 | 5", "'points':26"},
    {"two plain 13s bust", V, "13 lucky_13 | 5", "hit 13", "13 lucky_13 busted | 5", "'spent':['13']"},
    {"the Zero hits unasked", V, "5 | 0 9", "stay", "5 stayed | 0 9", "draw 1"},
    {"an empty hand hits unasked", V, "5 |", "stay", "5 stayed |", "draw 1"},
    {"a modifier alone is asked", V, "5 | -2", "stay", "5 stayed | -2", "'type':'turn'"},

    {"a modifier can go to those who stayed", V, "5 | 6 stayed | 7 stayed", "hit -10", NULL, "'card':'-10','pick':'seat','legal':[1,2,0]"},
    {"but not to the busted", V, "5 | 6 busted", "hit -10", "5 -10 | 6 busted", "'type':'turn'"},
    {"unless the game is brutal", B, "5 | 6 busted", "hit -10 >1", "5 | 6 -10 busted", "'points':-10"},
    {"where actions still cannot", B, "5 | 6 busted | 7", "hit flip_four", NULL, "'legal':[2,0]"},

    {"a Swap can bust both", V, "10 11 | 10 11 | 5", "hit swap >0 0:10 1:11", "11 busted | 10 busted | 5", "'spent':['10','11','swap']"},
    {"both cards leave before either arrives", V, "10 4 | 10 5", "hit swap >0 0:10 1:10", "10 4 | 10 5", "'you':1"},
    {"Lucky 13 swapped for a 13 busts", V, "lucky_13 13 | 13 2", "hit swap >0 0:lucky_13 1:13", "13 busted | 2 lucky_13", "'you':1"},
    {"a Swap makes a Flip 7 for one who stayed", V, "9 | 1 2 3 4 5 6 -2 stayed", "hit swap >0 1:-2", "= 0 45", "draw 1"},
    {"a Swap's first pick", V, "9 -4 | lucky_13 2 | 3 busted | 4", "hit swap >0", NULL, "'pick':'card','legal':['1:2','1:lucky_13','3:4','0:9','0:-4']"},
    {"a Swap's second pick", V, "9 -4 | lucky_13 2 | 4", "hit swap >2 1:2", "9 -4 | lucky_13 2 | 4", "'you':2,'card':'swap','pick':'card','picked':'1:2','legal':['0:9','0:-4','2:4']"},
    {"a Swap needs two hands", V, "9 | 4 busted |", "hit swap", "9 | 4 busted |", "draw 2"},
    {"you come first for a Swap", V, "9 | 4 | 5", "hit 2 hit swap", NULL, "'legal':[1,2,0]"},

    {"a Steal must be used at a loss", V, "9 | 9", "hit steal >0", "9 busted |", "draw 1"},
    {"a Steal takes a modifier", V, "9 | 4 half", "hit steal >0 1:half", "9 half | 4", "'spent':['steal']"},
    {"a Steal goes only where it can be used", V, "9 | | 4 busted", "hit steal", " | 9 | 4 busted", "'you':1"},
    {"a Steal that nobody can use is spent", V, "9 | 4 busted", "hit steal", "9 | 4 busted", "'spent':['steal']"},
    {"a Steal makes a Flip 7", V, "1 2 3 4 5 6 | 9 12", "hit steal >0 1:12", "= 48 9", "draw 1"},
    {"a Discard may take your own", V, "9 0 | 4", "hit discard >0 0:0", "9 | 4", "'spent':['0','discard']"},
    {"a lone card is discarded unasked", V, "9 | 4 busted", "hit discard", " | 4 busted", "draw 0"},

    {"Just One More ends in a stay, even with the Zero", V, "9 | 0 1 2 3 4", "hit just_one_more >1 5", "9 | 0 1 2 3 4 5 stayed", "'points':0,'status':'stayed'"},
    {"it is pending while its card is played", V, "9 | 4", "hit just_one_more >1 -2", "9 | 4", "'pending':[{'seat':1,'card':'just_one_more','draws':0,'cards':[]}],'spent':['just_one_more']"},
    {"and stops its seat afterwards", V, "9 | 4", "hit just_one_more >1 flip_four >1 1 2 3 5", "9 | 1 2 3 4 5 stayed", "'pending':[]"},
    {"it can bust one who stayed", V, "9 | 4 stayed", "hit just_one_more >1 4", "9 | 4 busted", "'you':0"},

    {"a bust stops a Flip Four and spends what waits", V, "9 | 4", "hit flip_four >1 discard 4", "9 | 4 busted", "'pending':[],'spent':['4','flip_four','discard']"},
    {"waiting cards are played in order", V, "9 | 4", "hit flip_four >1 -2 steal 5 half", "9 | 4 5", "'pending':[{'seat':1,'card':'flip_four','draws':0,'cards':['steal','half']}]"},
    {"even after a bust in between", V, "9 | 4 | 6", "hit flip_four >1 just_one_more steal 1 2 >1 4", "9 | 1 2 4 busted | 6", "'you':1,'card':'steal','pick':'seat','legal':[2,0]"},
    {"an inner bust spares the outer cards", V, "9 | 4 | 6", "hit flip_four >1 flip_four -2 1 2 >1 -4 4", "9 | 1 2 4 busted | 6", "'card':'-2','pick':'seat','legal':[2,0]"},
    {"the last card takes it off the list", V, "9 | 4", "hit flip_four >1 -2 1 2 3", NULL, "'pending':[],'spent':['flip_four']"},
    {"one who stayed stays so", V, "9 | 4 stayed", "hit flip_four >1 1 2 3 5", "9 | 1 2 3 4 5 stayed", "'you':0"},
    {"the round lasts while cards wait", V, "9 | 4 stayed", "hit flip_four >0 just_one_more -2 1 2 >0 3", "1 2 3 9 stayed | 4 stayed", "'card':'-2'"},
    {"a Flip 7 makes waiting cards lapse", V, "9 | 1 2 3 4 5", "hit flip_four >1 -10 6 7", "= 9 43", "draw 1"},

    {"a brutal Flip 7 asks about the bonus", B, "9 | 1 2 3 4 5 | 8 busted", "hit flip_four >1 -10 6 7", NULL, "'you':1,'card':'bonus','pick':'seat','legal':[1,2,0]"},
    {"with the lapsed cards spent and the 15 counted", B, "9 | 1 2 3 4 5", "hit flip_four >1 -10 6 7", NULL, "'pending':[],'spent':['-10','flip_four']"},
    {"the maker keeps the bonus", B, "1 2 3 4 5 6 | 9 -4 busted", "hit 7 >0", "= 43 -4", "draw 1"},
    {"or makes another lose it", B, "1 2 3 4 5 6 | 9 -4 busted", "hit 7 >1", "= 28 -19", "draw 1"},
    {"alone, the maker is not asked", B, "1 2 3 4 5 6", "hit 7", "= 43", "draw 0"},
};
// clang-format on

static void check_table(const Game *game, const char *expected) {
    if (expected[0] != '=') {
        Game wanted = table_of(game->rules.set, expected);
        ck_assert_mem_eq(game->players, wanted.players, sizeof game->players);
        return;
    }
    ck_assert_int_eq(game->round, 2);
    char *next = (char *)expected + 1;
    for (int seat = 0; seat < game->seats; seat++)
        ck_assert_int_eq(game->players[seat].total, strtol(next, &next, 10));
}

static void check_next(const Game *game, const char *expected) {
    char line[WIRE_LINE_SIZE] = {0};
    if (game->need == NEED_CARD) {
        snprintf(line, sizeof line, "draw %d", game->actor);
    } else {
        Question question;
        char cause[CAUSE_SIZE];
        *question_write(line, &(Envelope){.id = ABSENT, .rand = ABSENT}, game) = '\0';
        ck_assert_msg(question_read(line, strlen(line), &question, cause), "%s", cause);
        ck_assert_mem_eq(&question.position, game, sizeof *game);
    }
    for (char *quote = line; (quote = strchr(quote, '"'));)
        *quote = '\'';
    ck_assert_msg(strstr(line, expected), "%s is not in %s", expected, line);
}

START_TEST(a_scripted_case_plays_out_as_the_rules_say) {
    printf("# %s\n", CASES[_i].name);
    Game game = played(CASES[_i].set, CASES[_i].hands, CASES[_i].script);
    if (CASES[_i].after)
        check_table(&game, CASES[_i].after);
    check_next(&game, CASES[_i].next);
}
END_TEST

START_TEST(the_deal_skips_a_seat_that_was_stopped_but_not_one_that_has_cards) {
    Game game;
    Rules rules = rules_default(RULES_VENGEANCE);
    game_start(&game, &rules, 4, NULL);
    play_with_events(&game, "just_one_more >1 5 flip_four >3 1 2 3 4 6", NULL);
    check_table(&game, " | 5 stayed | | 1 2 3 4 6");
    check_next(&game, "draw 0");
}
END_TEST

/* The pile is down to `last`, and all else lies in `rest`. */
static void run_down(Game *game, Card last, Pile *rest) {
    *rest = game->deck;
    pile_remove(rest, last);
    game->deck = (Pile){0};
    pile_add(&game->deck, last);
}

START_TEST(an_empty_pile_is_refilled_before_a_question) {
    Game game = table_of(RULES_VENGEANCE, "9 | 4");
    run_down(&game, CARD_HALF, &game.discard);
    play_with_events(&game, "hit half", NULL);
    ck_assert(game.need == NEED_TARGET && game.deck.size == VENGEANCE_DECK_SIZE - 3 &&
              game.discard.size == 0);
}
END_TEST

START_TEST(with_no_discards_either_the_round_is_scored_and_a_bonus_kept) {
    Game game = table_of(RULES_BRUTAL, "1 2 3 4 5 6 | 4");
    run_down(&game, _i ? 7 : CARD_HALF, &game.spent);
    play_with_events(&game, _i ? "hit 7" : "hit half", NULL);
    check_table(&game, _i ? "= 43 4" : "= 21 4");
    ck_assert_int_eq(game.deck.size, VENGEANCE_DECK_SIZE);
}
END_TEST

static bool ends_in_round(RuleSet set, int target, int round) {
    Game game = table_of(set, "4 | 9 stayed | 9 stayed");
    game.rules.target = (uint16_t)target;
    game.round = round;
    play_with_events(&game, "stay", NULL);
    return game.need == NEED_NOTHING && game_winner(&game) == 1;
}

START_TEST(a_brutal_game_ends_after_200_rounds_or_as_many_as_its_target) {
    ck_assert(!ends_in_round(RULES_BRUTAL, 50, 199) && ends_in_round(RULES_BRUTAL, 50, 200));
    ck_assert(!ends_in_round(RULES_BRUTAL, 300, 299) && ends_in_round(RULES_BRUTAL, 300, 300));
    ck_assert(!ends_in_round(RULES_VENGEANCE, 200, 200));
}
END_TEST

START_TEST(every_card_that_moves_has_an_event) {
    const Event expected[] = {{EVENT_CHOICE, 0, CARD_NONE, move_pick(1, 9)},
                              {EVENT_TRANSFER, 0, CARD_UNLUCKY_7, 1},
                              {EVENT_TRANSFER, 1, 9, 0},
                              {EVENT_TRANSFER, 1, CARD_HALF, NO_SEAT},
                              {EVENT_BUST, 0, 9, 0}};
    Events events;
    Game game = table_of(RULES_VENGEANCE, "unlucky_7 9 | 9 half");
    play_with_events(&game, "hit swap >0 0:unlucky_7 1:9", &events);
    ck_assert_int_eq(events.count, COUNT(expected));
    for (int index = 0; index < events.count; index++) {
        const Event *event = &events.list[index];
        ck_assert(event->kind == expected[index].kind && event->seat == expected[index].seat &&
                  event->card == expected[index].card && event->value == expected[index].value);
    }
}
END_TEST

/* A question that play leads to, with one piece of its text replaced. */
static const struct {
    const char *hands, *script, *from, *to, *cause;
} FORGERIES[] = {
    {"9 | 4", "", "\"active\",\"numbers\":[4]", "\"frozen\",\"numbers\":[4]", "no Freeze"},
    {"9 | 4 stayed", "", "\"you\":0", "\"you\":1", "takes no turn"},
    {"9 | 0", "", "\"you\":0", "\"you\":1", "not the turn"},
    {"0 | 4", "", "turn", "turn", "hits without being asked"},
    {"unlucky_7 | 4", "hit 3 hit -2", "\"pick\":\"seat\"", "\"pick\":\"card\"", "only a Swap, a Steal"},
    {"9 8 | 4 5", "hit steal >0", "\"legal\"", "\"picked\":\"1:4\",\"legal\"",
     "only a Swap has a first pick"},
    {"9 8 | 4 5", "hit swap >0 1:4", "\"picked\":\"1:4\"", "\"picked\":\"1:6\"", "lies face up"},
    {"9 8 | 4 5 | 6 busted", "hit swap >0", "\"you\":0", "\"you\":2", "cannot use a Swap"},
    {"9 | 4", "hit -2", "\"active\",\"numbers\":[4]", "\"busted\",\"numbers\":[4]", "nobody is asked"},
    {"9 | 4", "hit -2", "\"card\":\"-2\"", "\"card\":\"bonus\"", "has no Flip 7"},
    {"9 | 4", "hit just_one_more >1 -2", "\"draws\":0", "\"draws\":1", "must finish its draws"},
    {"9 | 4", "hit just_one_more >1 -2", "\"spent\":[\"just_one_more\"]", "\"spent\":[]", "among the spent"},
    {"9 | 4", "hit flip_four >1 -2 -4 1 2", "[\"-4\"]", "[]", "one to three cards"},
};

START_TEST(a_question_that_cannot_arise_is_refused_with_its_cause) {
    char line[WIRE_LINE_SIZE], forged[2 * WIRE_LINE_SIZE], cause[CAUSE_SIZE];
    Question question;
    Game game = played(RULES_VENGEANCE, FORGERIES[_i].hands, FORGERIES[_i].script);
    *question_write(line, &(Envelope){.id = ABSENT, .rand = ABSENT}, &game) = '\0';
    const char *at = strstr(line, FORGERIES[_i].from);
    ck_assert_ptr_nonnull(at);
    snprintf(forged, sizeof forged, "%.*s%s%s", (int)(at - line), line, FORGERIES[_i].to,
             at + strlen(FORGERIES[_i].from));
    ck_assert(!question_read(forged, strlen(forged), &question, cause));
    ck_assert_msg(strstr(cause, FORGERIES[_i].cause), "%s", cause);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_hand_scores_as_the_rules_say, 0, COUNT(SCORES));
    tcase_add_loop_test(tests, a_scripted_case_plays_out_as_the_rules_say, 0, COUNT(CASES));
    tcase_add_test(tests, the_deal_skips_a_seat_that_was_stopped_but_not_one_that_has_cards);
    tcase_add_test(tests, an_empty_pile_is_refilled_before_a_question);
    tcase_add_loop_test(tests, with_no_discards_either_the_round_is_scored_and_a_bonus_kept, 0, 2);
    tcase_add_test(tests, a_brutal_game_ends_after_200_rounds_or_as_many_as_its_target);
    tcase_add_test(tests, every_card_that_moves_has_an_event);
    tcase_add_loop_test(tests, a_question_that_cannot_arise_is_refused_with_its_cause, 0, COUNT(FORGERIES));
}
