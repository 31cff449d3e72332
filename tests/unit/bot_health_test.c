/* Retirement, and the size of a bot's batches. */
#include "referee/base/now.h"
#include "referee/settings/settings.h"
#include "referee/worker/bot_health.h"
#include "tests/unit/suite.h"

static void fault(Conduct *conduct, int times) {
    for (int index = 0; index < times; index++)
        conduct_note_fault(conduct);
}

static void answer(Conduct *conduct, int count, int64_t each) {
    conduct_note_answers(conduct, count, count * each, SECOND);
}

static int settle(Conduct *conduct, int64_t each) {
    for (int batch = 0; batch < 200; batch++)
        answer(conduct, conduct_batch_limit(conduct), each);
    return conduct_batch_limit(conduct);
}

START_TEST(the_tenth_fault_in_a_row_retires_a_bot) {
    Conduct conduct = {0};
    answer(&conduct, 500, 1);
    fault(&conduct, 9);
    ck_assert(!conduct.is_retired);
    fault(&conduct, 1);
    ck_assert(conduct.is_retired);
}
END_TEST

START_TEST(a_clean_game_starts_the_count_again) {
    Conduct conduct = {0};
    fault(&conduct, 9);
    conduct_note_clean_game(&conduct);
    fault(&conduct, 9);
    ck_assert(!conduct.is_retired);
    fault(&conduct, 1);
    ck_assert(conduct.is_retired);
}
END_TEST

START_TEST(it_takes_a_hundred_good_answers_among_the_faults_to_play_on) {
    for (int answers = 99; answers <= 100; answers++) {
        Conduct conduct = {0};
        fault(&conduct, _i);
        answer(&conduct, answers, 1);
        fault(&conduct, 10 - _i);
        ck_assert_int_eq(conduct.is_retired, answers == 99);
        fault(&conduct, _i);
        ck_assert(conduct.is_retired);
    }
}
END_TEST

START_TEST(a_quick_bots_batches_double_from_one_up_to_the_ceiling) {
    Conduct conduct = {0};
    for (int size = 1; size <= MAX_AT_ONCE; size *= 2) {
        ck_assert_int_eq(conduct_batch_limit(&conduct), size);
        answer(&conduct, size, MICROSECOND);
    }
    ck_assert_int_eq(conduct_batch_limit(&conduct), MAX_AT_ONCE);
}
END_TEST

START_TEST(a_batch_takes_about_a_tenth_of_the_move_time) {
    ck_assert_int_eq(settle(&(Conduct){0}, 3 * MILLISECOND), 33);
    ck_assert_int_eq(settle(&(Conduct){0}, 900 * MILLISECOND), 1);
}
END_TEST

START_TEST(batches_shrink_at_once_and_grow_back_slowly) {
    Conduct conduct = {0};
    answer(&conduct, settle(&conduct, MICROSECOND), 30 * MILLISECOND);
    ck_assert_int_eq(conduct_batch_limit(&conduct), 3);
    answer(&conduct, 3, MICROSECOND);
    ck_assert_int_eq(conduct_batch_limit(&conduct), 3);
    ck_assert_int_eq(settle(&conduct, MICROSECOND), MAX_AT_ONCE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_tenth_fault_in_a_row_retires_a_bot);
    tcase_add_test(tests, a_clean_game_starts_the_count_again);
    tcase_add_loop_test(tests, it_takes_a_hundred_good_answers_among_the_faults_to_play_on, 1, 10);
    tcase_add_test(tests, a_quick_bots_batches_double_from_one_up_to_the_ceiling);
    tcase_add_test(tests, a_batch_takes_about_a_tenth_of_the_move_time);
    tcase_add_test(tests, batches_shrink_at_once_and_grow_back_slowly);
}
