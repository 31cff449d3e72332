/* Retirement, and the size of a bot's batches. */
#include "referee/base/now.h"
#include "referee/settings/settings.h"
#include "referee/worker/bot_health.h"
#include "referee/worker/think_times.h"
#include "tests/unit/suite.h"

static void fault(BotHealth *health, int times) {
    for (int index = 0; index < times; index++)
        health_note_fault(health);
}

static void answer(BotHealth *health, int count, int64_t each) {
    health_note_answers(health, count, count * each, SECOND);
}

static int settle(BotHealth *health, int64_t each) {
    for (int batch = 0; batch < 200; batch++)
        answer(health, health_batch_limit(health), each);
    return health_batch_limit(health);
}

START_TEST(the_tenth_fault_in_a_row_retires_a_bot) {
    BotHealth health = {0};
    answer(&health, 500, 1);
    fault(&health, 9);
    ck_assert(!health.is_retired);
    fault(&health, 1);
    ck_assert(health.is_retired);
}
END_TEST

START_TEST(a_clean_game_starts_the_count_again) {
    BotHealth health = {0};
    fault(&health, 9);
    health_note_clean_game(&health);
    fault(&health, 9);
    ck_assert(!health.is_retired);
    fault(&health, 1);
    ck_assert(health.is_retired);
}
END_TEST

START_TEST(it_takes_a_hundred_good_answers_among_the_faults_to_play_on) {
    for (int answers = 99; answers <= 100; answers++) {
        BotHealth health = {0};
        fault(&health, _i);
        answer(&health, answers, 1);
        fault(&health, 10 - _i);
        ck_assert_int_eq(health.is_retired, answers == 99);
        fault(&health, _i);
        ck_assert(health.is_retired);
    }
}
END_TEST

/* Each game has `answers` good ones, and one in `period` ends in a hang. Returns how many hangs it took. */
static int hangs_to_retire(int period, int answers, int64_t hang) {
    BotHealth health = {0};
    for (int game = 1; game <= 100000; game++) {
        answer(&health, answers, 1);
        if (game % period != 0) {
            health_note_clean_game(&health);
            continue;
        }
        health_note_time_lost(&health, hang);
        health_note_fault(&health);
        if (health.is_retired)
            return game / period;
    }
    return 0;
}

START_TEST(a_bot_that_hangs_in_many_games_is_retired_within_two_minutes) {
    ck_assert_int_eq(hangs_to_retire(1, 15, SECOND), 42);
    ck_assert_int_eq(hangs_to_retire(2, 30, SECOND), 56);
    ck_assert_int_eq(hangs_to_retire(4, 30, SECOND), 116);
}
END_TEST

START_TEST(a_bot_that_hangs_in_one_game_of_ten_or_fails_cheaply_plays_on) {
    ck_assert_int_eq(hangs_to_retire(10, 15, SECOND), 0);
    ck_assert_int_eq(hangs_to_retire(1, 15, 30 * MILLISECOND), 0);
}
END_TEST

START_TEST(a_long_clock_does_not_retire_a_bot_for_a_few_faults) {
    ck_assert_int_eq(hangs_to_retire(1, 15, 600 * SECOND), 11);
}
END_TEST

START_TEST(a_quick_bots_batches_double_from_one_up_to_the_ceiling) {
    BotHealth health = {0};
    for (int size = 1; size <= MAX_AT_ONCE; size *= 2) {
        ck_assert_int_eq(health_batch_limit(&health), size);
        answer(&health, size, MICROSECOND);
    }
    ck_assert_int_eq(health_batch_limit(&health), MAX_AT_ONCE);
}
END_TEST

START_TEST(a_batch_takes_about_a_tenth_of_the_move_time) {
    ck_assert_int_eq(settle(&(BotHealth){0}, 3 * MILLISECOND), 33);
    ck_assert_int_eq(settle(&(BotHealth){0}, 900 * MILLISECOND), 1);
}
END_TEST

START_TEST(batches_shrink_at_once_and_grow_back_slowly) {
    BotHealth health = {0};
    answer(&health, settle(&health, MICROSECOND), 30 * MILLISECOND);
    ck_assert_int_eq(health_batch_limit(&health), 3);
    answer(&health, 3, MICROSECOND);
    ck_assert_int_eq(health_batch_limit(&health), 3);
    ck_assert_int_eq(settle(&health, MICROSECOND), MAX_AT_ONCE);
}
END_TEST

START_TEST(the_99th_percentile_passes_over_one_slow_answer_in_100_and_no_more) {
    static ThinkTimes times;
    ck_assert_int_eq(think_times_p99(&times), -1);
    think_times_add(&times, 0, 9);
    think_times_add(&times, 70000, 90);
    think_times_add(&times, 5000000000, 1);
    ck_assert(think_times_p99(&times) >= 70000 && think_times_p99(&times) < 70000 * 1.032);
    think_times_add(&times, 4999999999, 1);
    ck_assert_int_eq(think_times_p99(&times), 5000000000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_99th_percentile_passes_over_one_slow_answer_in_100_and_no_more);
    tcase_add_test(tests, the_tenth_fault_in_a_row_retires_a_bot);
    tcase_add_test(tests, a_clean_game_starts_the_count_again);
    tcase_add_loop_test(tests, it_takes_a_hundred_good_answers_among_the_faults_to_play_on, 1, 10);
    tcase_add_test(tests, a_bot_that_hangs_in_many_games_is_retired_within_two_minutes);
    tcase_add_test(tests, a_bot_that_hangs_in_one_game_of_ten_or_fails_cheaply_plays_on);
    tcase_add_test(tests, a_long_clock_does_not_retire_a_bot_for_a_few_faults);
    tcase_add_test(tests, a_quick_bots_batches_double_from_one_up_to_the_ceiling);
    tcase_add_test(tests, a_batch_takes_about_a_tenth_of_the_move_time);
    tcase_add_test(tests, batches_shrink_at_once_and_grow_back_slowly);
}
