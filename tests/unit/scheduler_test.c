/* The first two schedulers, and the order of outcomes, as pure logic. */
#include "referee/compare/comparison.h"
#include "referee/results/outcome_queue.h"
#include "referee/results/run_kind.h"
#include "referee/tournament/schedule/round_robin.h"
#include "tests/unit/suite.h"

enum { SEATS = 4, GAMES = 7 * SEATS };

START_TEST(the_shards_of_a_round_robin_order_every_game_once_in_whole_blocks) {
    int times_ordered[GAMES] = {0};
    for (Shard shard = {_i > 0, _i}; shard.index <= shard.count; shard.index++) {
        RoundRobin schedule;
        round_robin_init(&schedule, "shards", SEATS, 6, NULL);
        schedule.games = GAMES;
        schedule.shard = shard;
        Order order;
        int64_t ordered = 0;
        for (; schedule.scheduler.next(&schedule.scheduler, &order) == SCHEDULER_ORDER; ordered++) {
            ck_assert_int_eq(order.kind, ORDER_PLAY);
            ck_assert_int_eq(order.fixture.number % SEATS, ordered % SEATS);
            ck_assert(shard_has_block(shard, order.fixture.block));
            times_ordered[order.fixture.number]++;
        }
        ck_assert_int_eq(ordered, shard_games(shard, GAMES, SEATS));
        ck_assert_int_eq(schedule.scheduler.next(&schedule.scheduler, &order), SCHEDULER_DONE);
        round_robin_free(&schedule);
    }
    for (int game = 0; game < GAMES; game++)
        ck_assert_int_eq(times_ordered[game], 1);
}
END_TEST

static int swapped(int bot) {
    return bot == BOT_NEW ? BOT_OLD : bot == BOT_OLD ? BOT_NEW : bot;
}

START_TEST(a_mirror_pair_is_one_deal_with_the_two_bots_swapped) {
    MirrorPairs schedule;
    mirror_pairs_init(&schedule, "pairs", SEATS, _i);
    schedule.games = GAMES;
    Order first;
    Order second;
    for (int block = 0; block < GAMES / 2; block++) {
        ck_assert_int_eq(schedule.scheduler.next(&schedule.scheduler, &first), SCHEDULER_ORDER);
        ck_assert_int_eq(schedule.scheduler.next(&schedule.scheduler, &second), SCHEDULER_ORDER);
        ck_assert(first.fixture.deal == block && second.fixture.deal == block);
        int new_seats = 0;
        for (int seat = 0; seat < SEATS; seat++) {
            ck_assert_int_eq(second.fixture.bots[seat], swapped(first.fixture.bots[seat]));
            ck_assert_int_eq(first.fixture.judged_seats >> seat & 1U, first.fixture.bots[seat] == BOT_NEW);
            new_seats += first.fixture.bots[seat] == BOT_NEW;
        }
        ck_assert_int_eq(new_seats, _i > FIRST_FIELD_BOT ? 1 : SEATS / 2);
    }
    ck_assert_int_eq(schedule.scheduler.next(&schedule.scheduler, &first), SCHEDULER_DONE);
    mirror_pairs_free(&schedule);
}
END_TEST

START_TEST(a_verdict_ends_the_mirror_pairs) {
    Comparison comparison = {.test = {.low = 0, .high = 10, .seats = 2}};
    MirrorPairs schedule;
    mirror_pairs_init(&schedule, "pairs", 2, 2);
    schedule.games = GAMES;
    schedule.comparison = &comparison;
    Outcome new_bot_crashes = {.seats = 2,
                               .bots = {BOT_NEW, BOT_OLD},
                               .winner = 1,
                               .record = "",
                               .fault_count = 1,
                               .faults = {{0, FAULT_CRASH, NULL}}};
    schedule.scheduler.tell(&schedule.scheduler, &new_bot_crashes);
    Order order;
    ck_assert(schedule.scheduler.is_decided);
    ck_assert_int_eq(schedule.scheduler.next(&schedule.scheduler, &order), SCHEDULER_DONE);
    comparison_free(&comparison);
    mirror_pairs_free(&schedule);
}
END_TEST

START_TEST(outcomes_that_come_in_any_order_are_given_back_by_number) {
    enum { MANY = 1000 };
    int numbers[MANY];
    for (int game = 0; game < MANY; game++)
        numbers[game] = game;
    Rng rng = {(uint64_t)_i};
    for (int start = 0; start < MANY; start += MANY / _i)
        shuffle(&rng, numbers + start, MANY / _i);
    OutcomeQueue queue = {0};
    for (int index = 0; index < MANY; index++) {
        char record[] = {(char)('a' + numbers[index] % 20), '\0'};
        outcome_queue_add(&queue, &(Outcome){.game = numbers[index], .record = record, .record_length = 1});
        for (const Outcome *due; (due = outcome_queue_peek(&queue, 0)); outcome_queue_pop(&queue))
            REQUIRE(due->game == queue.next && due->record[0] == 'a' + due->game % 20 && !due->record[1]);
    }
    ck_assert_int_eq(queue.next, MANY);
    outcome_queue_free(&queue);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_shards_of_a_round_robin_order_every_game_once_in_whole_blocks, 0, 10);
    tcase_add_loop_test(tests, a_mirror_pair_is_one_deal_with_the_two_bots_swapped, 2, 8);
    tcase_add_test(tests, a_verdict_ends_the_mirror_pairs);
    tcase_add_loop_test(tests, outcomes_that_come_in_any_order_are_given_back_by_number, 1, 3);
}
