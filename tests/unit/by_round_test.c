/* `compare --by-round` as pure logic, and a quick version of `make study`. */
#include "engine/game/edition.h"
#include "referee/compare/round_judge.h"
#include "referee/results/run_kind.h"
#include "tests/study/simulation.h"
#include "tests/study/trials.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_IN_PLAY = 40 };

/* Keeps up to `in_play` fixtures waiting, and finishes them in a random order. */
static Comparison run_shuffled(const Pair *pair, int64_t blocks, int in_play) {
    Comparison comparison = pair_comparison(pair);
    Simulation simulation;
    ByRound schedule;
    RoundJudge judge;
    simulation_init(&simulation, pair, "seed");
    by_round_init(&schedule, "seed", pair->seats, FIRST_FIELD_BOT + pair->field_count);
    round_judge_attach(&judge, &schedule, &comparison);
    schedule.blocks = comparison.blocks_to_measure = blocks;
    Fixture waiting[MOST_IN_PLAY];
    Rng rng = {1};
    for (int count = 0;;) {
        for (Order order;
             count < in_play && schedule.scheduler.next(&schedule.scheduler, &order) == SCHEDULER_ORDER;) {
            waiting[count] = order.fixture;
            waiting[count++].prefix = order.fixture.prefix ? strdup(order.fixture.prefix) : NULL;
        }
        if (count == 0)
            break;
        Fixture *fixture = &waiting[rng_below(&rng, (uint32_t)count)];
        Outcome outcome;
        simulation_play(&simulation, fixture, &outcome);
        free((char *)fixture->prefix);
        *fixture = waiting[--count];
        schedule.scheduler.tell(&schedule.scheduler, &outcome);
    }
    round_judge_free(&judge);
    by_round_free(&schedule);
    simulation_free(&simulation);
    return comparison;
}

START_TEST(the_order_in_which_games_finish_changes_nothing) {
    const Pair *pair = pair_named(_i ? "racer, urgency 6, 3, in a field" : "stay at 27, 25");
    Comparison in_turn = run_shuffled(pair, 60, 1);
    Comparison shuffled = run_shuffled(pair, 60, MOST_IN_PLAY);
    ck_assert_int_eq(shuffled.verdict, VERDICT_MEASURED);
    ck_assert_int_eq(shuffled.test.blocks, 60);
    ck_assert(shuffled.test.mean != 0 && shuffled.test.mean == in_turn.test.mean);
    ck_assert(shuffled.test.squares == in_turn.test.squares);
    ck_assert_int_eq(shuffled.examples[2].games[BOT_OLD], in_turn.examples[2].games[BOT_OLD]);
}
END_TEST

START_TEST(bots_that_play_alike_have_no_gap_at_any_table) {
    Pair twins = {.seats = _i, .bots = {{.limit = 25}, {.limit = 25}}};
    Comparison comparison = run_shuffled(&twins, 10, 1);
    ck_assert(comparison.test.blocks == 10 && comparison.blocks_differing == 0 && comparison.test.mean == 0);
}
END_TEST

/* The gain is -16.5 Elo, but by the forecaster's own chances it is about -6. */
START_TEST(the_correction_finds_what_more_daring_costs_in_thirty_times_fewer_games) {
    const Pair *pair = pair_named("racer, urgency 8, 3");
    Sequential truth = pair_truth(pair, 20000);
    Trials trials = {0};
    trials_run(&trials, pair, true, &truth, 4);
    ck_assert_double_lt(fabs(trials_bias(&trials, &truth).elo), 4);
    ck_assert_double_ge(trials_saving(&trials, &truth), 30);
    ck_assert_double_eq_tol((double)trials.replayed_rounds / (double)trials.rounds, 1, 0.05);
}
END_TEST

/* Either game of a pair may be the whole one, and a slip in that would cancel the gain, or flip it. */
START_TEST(in_a_field_and_at_an_odd_table_it_agrees_with_mirror_pairs) {
    Pair pair = {
        .name = "odd", .seats = 3, .bots = {{.limit = 25}, {.limit = 20}, {.limit = 27}}, .field_count = _i};
    Sequential truth = pair_truth(&pair, 10000);
    Sequential rounds = run_shuffled(&pair, 400, 1).test;
    Estimate estimate = sequential_estimate(&rounds);
    double elo = sequential_estimate(&truth).elo;
    ck_assert(estimate.low > elo / 2 && estimate.low < elo && elo < estimate.high);
}
END_TEST

/* The two differ only in how they aim and pick, and a pick is two characters of a record. */
START_TEST(in_the_sequel_both_methods_find_what_a_better_aim_gains) {
    Pair pair = {.name = "aims",
                 .seats = 3,
                 .bots = {{.limit = 25, .aims = AIMS_LIKE_RACER}, {.limit = 25, .aims = AIMS_AT_LEADER}},
                 .rules = _i ? RULES_BRUTAL : RULES_VENGEANCE};
    Sequential pairs = mirror_pairs_measure(&pair, "quick", 300, true);
    Comparison rounds = run_shuffled(&pair, 150, 1);
    Estimate by_pairs = sequential_estimate(&pairs);
    Estimate by_round = sequential_estimate(&rounds.test);
    ck_assert_double_eq_tol(by_round.elo, by_pairs.elo,
                            hypot(by_round.high - by_round.low, by_pairs.high - by_pairs.low) * 0.75);
    ck_assert_double_lt(by_round.high - by_round.low, 80);
    for (const Divergence *example = rounds.examples; example < rounds.examples + MOST_EXAMPLES; example++)
        ck_assert(example->position.need == NEED_TARGET &&
                  example->moves[BOT_NEW] != example->moves[BOT_OLD]);
}
END_TEST

/* With no number above 5, a bot that always hits can only lose points, so every game lasts to brutal's last
 * round. */
START_TEST(games_that_sink_until_the_last_round_are_judged_by_their_winners) {
    Rules rules = rules_default(RULES_BRUTAL);
    for (Card card = 0; card < rules_edition(&rules)->kinds; card++) {
        const CardKind *kind = &rules_edition(&rules)->cards[card];
        if (kind->card_class != CLASS_MODIFIER && (kind->card_class != CLASS_NUMBER || kind->value > 5)) {
            rules.deck.size -= rules.deck.count[card];
            rules.deck.count[card] = 0;
        }
    }
    Pair pair = {
        .name = "sinking", .seats = 2, .bots = {{.limit = 500}, {.limit = 500}}, .house_rules = &rules};
    Comparison rounds = run_shuffled(&pair, 6, 1);
    /* The two play alike, so their rounds would have no gaps at all, where whole games do scatter. */
    ck_assert(rounds.verdict == VERDICT_MEASURED && rounds.test.squares > ROUND_UNSEEN + 0.01);
    Estimate estimate = sequential_estimate(&rounds.test);
    ck_assert(estimate.low < 0 && 0 < estimate.high);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_order_in_which_games_finish_changes_nothing, 0, 2);
    tcase_add_loop_test(tests, bots_that_play_alike_have_no_gap_at_any_table, 2, MAX_SEATS + 1);
    tcase_add_test(tests, the_correction_finds_what_more_daring_costs_in_thirty_times_fewer_games);
    tcase_add_loop_test(tests, in_the_sequel_both_methods_find_what_a_better_aim_gains, 0, 2);
    tcase_add_test(tests, games_that_sink_until_the_last_round_are_judged_by_their_winners);
    tcase_add_loop_test(tests, in_a_field_and_at_an_odd_table_it_agrees_with_mirror_pairs, 0, 2);
}
