/* The credit for waiting, over a stretch of 1200 units. */
#include "engine/game/rng.h"
#include "referee/base/memory.h"
#include "referee/process/clock.h"
#include "tests/unit/suite.h"

enum { STRETCH = 1200, MOST_THREADS = 12 };

static int64_t credit(const Stint *threads, int count, int processors) {
    return credit_for_waiting(threads, count, 0, STRETCH, processors);
}

START_TEST(a_lone_thread_is_credited_all_its_waiting) {
    ck_assert_int_eq(credit(&(Stint){300, 900}, 1, 1), 900);
    ck_assert_int_eq(credit(&(Stint){300, 900}, 1, 8), 900);
    ck_assert_int_eq(credit(&(Stint){100, 200}, 1, 1), 200);
}
END_TEST

START_TEST(running_and_sleeping_earn_nothing) {
    ck_assert_int_eq(credit(&(Stint){STRETCH, 0}, 1, 1), 0);
    ck_assert_int_eq(credit(&(Stint){0, 0}, 1, 1), 0);
    ck_assert_int_eq(credit(NULL, 0, 1), 0);
}
END_TEST

START_TEST(an_idle_wrapper_takes_nothing_away) {
    Stint threads[] = {{0, 0}, {300, 900}};
    ck_assert_int_eq(credit(threads, COUNT_OF(threads), 1), 900);
}
END_TEST

START_TEST(threads_that_wait_only_for_each_other_earn_nothing) {
    for (int processors = 1; processors <= 2; processors++) {
        Stint threads[MOST_THREADS];
        int64_t ran = STRETCH * processors / _i;
        for (int index = 0; index < _i; index++)
            threads[index] = (Stint){ran, STRETCH - ran};
        ck_assert_int_eq(credit(threads, _i, processors), 0);
    }
}
END_TEST

START_TEST(threads_among_strangers_earn_what_the_strangers_took) {
    Stint threads[] = {{300, 900}, {300, 900}};
    ck_assert_int_eq(credit(threads, COUNT_OF(threads), 1), 600);
}
END_TEST

START_TEST(the_referees_waiting_counts_unless_the_bot_caused_it) {
    ck_assert_int_eq(credit_for_waiting(&(Stint){0, 0}, 1, 500, STRETCH, 1), 500);
    ck_assert_int_eq(credit_for_waiting(&(Stint){500, 0}, 1, 500, STRETCH, 1), 0);
}
END_TEST

START_TEST(credit_is_never_negative_nor_more_than_was_waited_or_left_over) {
    Rng rng = {1};
    for (int trial = 0; trial < 100000; trial++) {
        Stint threads[MOST_THREADS];
        int count = 1 + (int)rng_below(&rng, MOST_THREADS);
        int64_t waited = 0;
        for (int index = 0; index < count; index++) {
            threads[index] = (Stint){rng_below(&rng, STRETCH / count), rng_below(&rng, STRETCH)};
            waited += threads[index].waited;
        }
        int64_t earned = credit(threads, count, 1 + (int)rng_below(&rng, 4));
        REQUIRE(earned >= 0 && earned <= waited && earned <= STRETCH - threads[0].ran);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_lone_thread_is_credited_all_its_waiting);
    tcase_add_test(tests, running_and_sleeping_earn_nothing);
    tcase_add_test(tests, an_idle_wrapper_takes_nothing_away);
    tcase_add_loop_test(tests, threads_that_wait_only_for_each_other_earn_nothing, 2, 7);
    tcase_add_test(tests, threads_among_strangers_earn_what_the_strangers_took);
    tcase_add_test(tests, the_referees_waiting_counts_unless_the_bot_caused_it);
    tcase_add_test(tests, credit_is_never_negative_nor_more_than_was_waited_or_left_over);
}
