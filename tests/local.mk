# Check suites: one program for each tests/unit/*_test.c, reporting through TAP.
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = export CK_VERBOSITY=silent CK_TAP_LOG_FILE_NAME=- CK_DEFAULT_TIMEOUT=240 \
	TEST_DATA='$(srcdir)/tests/data';
UNIT_MAIN = tests/unit/main.c tests/unit/suite.h
UNIT_TESTS =
TESTS = $(UNIT_TESTS)
check_PROGRAMS += $(UNIT_TESTS)
EXTRA_DIST += tests/data

UNIT_TESTS += tests/unit/rules_test
tests_unit_rules_test_SOURCES = tests/unit/rules_test.c $(UNIT_MAIN)
tests_unit_rules_test_LDADD = $(ENGINE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/playout_test
tests_unit_playout_test_SOURCES = tests/unit/playout_test.c $(UNIT_MAIN)
tests_unit_playout_test_LDADD = $(ENGINE_LIBS) $(CHECK_LIBS)

include tests/unit/analysis.mk
