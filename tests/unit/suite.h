/* Each *_test.c defines add_tests; main.c runs them. */
#ifndef FLIP7_TESTS_SUITE_H
#define FLIP7_TESTS_SUITE_H

#include <check.h>
#include <stdio.h>

void add_tests(TCase *tests);

/* Opens a file of tests/data for reading, or fails the test. */
FILE *open_test_data(const char *name);

/* For hot loops: a passing ck_assert costs microseconds. */
#define REQUIRE(condition)                                                                                   \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            ck_abort_msg("failed: %s", #condition);                                                          \
    } while (0)

#endif
