#include "engine/game/rng.h"
#include "referee/knockout/bracket.h"
#include "tests/unit/suite.h"

enum { MOST_IN_PLAY = 4096, MOST_BOTS = 40 };

/* A game's winner depends only on its number; one in `void_in` has none. */
static int winner_of(int64_t game, uint32_t void_in) {
    Rng rng = {(uint64_t)game};
    return void_in && rng_below(&rng, void_in) == 0 ? NO_SEAT : (int)rng_below(&rng, 2);
}

/* Takes every order that there is, and tells one outcome picked at random. */
static void play(Knockout *knockout, Rng *rng, uint32_t void_in) {
    static Fixture in_play[MOST_IN_PLAY];
    bool has_left[MOST_BOTS] = {0};
    uint32_t count = 0;
    Order order;
    for (SchedulerAnswer answer;
         (answer = knockout->scheduler.next(&knockout->scheduler, &order)) != SCHEDULER_DONE;) {
        if (answer == SCHEDULER_ORDER && order.kind == ORDER_LEAVE) {
            has_left[order.bot] = true;
        } else if (answer == SCHEDULER_ORDER) {
            REQUIRE(count < MOST_IN_PLAY && !has_left[order.fixture.bots[0]] &&
                    !has_left[order.fixture.bots[1]]);
            in_play[count++] = order.fixture;
        } else {
            REQUIRE(count > 0);
            Fixture *fixture = &in_play[rng_below(rng, count)];
            Outcome outcome = {.game = fixture->number,
                               .seats = 2,
                               .bots = {fixture->bots[0], fixture->bots[1]},
                               .winner = winner_of(fixture->number, void_in)};
            *fixture = in_play[--count];
            knockout->scheduler.tell(&knockout->scheduler, &outcome);
        }
    }
    ck_assert_uint_eq(count, 0);
}

/* Plays the match's games one after another, until the side behind could not go through by winning the rest.
 */
static void require_as_played_in_turn(const Bracket *bracket, const Match *match, uint32_t void_in) {
    int better = match->bots[1] < match->bots[0];
    int wins[2] = {0};
    int games = 0;
    for (int left = bracket->best_of;
         wins[better] < wins[!better] + left && wins[!better] <= wins[better] + left; left--) {
        int seat = winner_of(bracket_game_number(bracket, match, games), void_in);
        if (seat != NO_SEAT)
            wins[(seat + games) % 2]++;
        games++;
    }
    REQUIRE(match->games == games && match->wins[0] == wins[0] && match->wins[1] == wins[1]);
    REQUIRE(match->winner == match->bots[wins[better] >= wins[!better] ? better : !better]);
}

START_TEST(a_match_plays_just_the_games_that_decide_it_in_whatever_order_they_finish) {
    Rng rng = {(uint64_t)_i};
    for (int best_of = 1; best_of < 60; best_of = 2 * best_of + 3)
        for (uint32_t void_in = 0; void_in < 4; void_in++) {
            Knockout knockout;
            knockout_init(&knockout, _i, best_of, 2);
            play(&knockout, &rng, void_in);
            int played = 0;
            for (const Match *match = knockout.bracket.matches;
                 match < knockout.bracket.matches + knockout.bracket.count; match++) {
                played += !match->is_bye;
                if (!match->is_bye)
                    require_as_played_in_turn(&knockout.bracket, match, void_in);
            }
            ck_assert_int_eq(played, _i - 1);
            knockout_free(&knockout);
        }
}
END_TEST

START_TEST(the_best_seeds_get_the_byes_and_meet_last) {
    static const int first_round[4][2] = {{0, NO_BOT}, {3, 4}, {1, NO_BOT}, {2, 5}};
    Bracket bracket;
    bracket_init(&bracket, 6, 3);
    for (int index = 0; index < 4; index++)
        ck_assert_mem_eq(bracket.matches[index].bots, first_round[index], sizeof first_round[index]);
    ck_assert(bracket.matches[4].bots[0] == 0 && bracket.matches[5].bots[0] == 1);
    ck_assert(!bracket_add(&bracket, &(Outcome){.game = 3, .seats = 2, .bots = {4, 3}}));
    ck_assert(!bracket_add(&bracket, &(Outcome){.game = 5, .seats = 2, .bots = {3, 4}}));
    ck_assert(bracket_add(&bracket, &(Outcome){.game = 4, .seats = 2, .bots = {4, 3}}));
    bracket_free(&bracket);
}
END_TEST

START_TEST(the_chance_of_a_match_is_the_binomial_one) {
    ck_assert_double_eq_tol(bracket_match_chance(1, 0.55), 0.55, 1e-9);
    ck_assert_double_eq_tol(bracket_match_chance(3, 0.6), 0.6 * 0.6 * (3 - 2 * 0.6), 1e-9);
    ck_assert_double_eq_tol(bracket_match_chance(MAX_BEST_OF, 0.5), 0.5, 1e-6);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_match_plays_just_the_games_that_decide_it_in_whatever_order_they_finish, 2,
                        20);
    tcase_add_test(tests, the_best_seeds_get_the_byes_and_meet_last);
    tcase_add_test(tests, the_chance_of_a_match_is_the_binomial_one);
}
