UNIT_TESTS += tests/unit/credit_test
tests_unit_credit_test_SOURCES = tests/unit/credit_test.c $(UNIT_MAIN)
tests_unit_credit_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/bot_health_test
tests_unit_bot_health_test_SOURCES = tests/unit/bot_health_test.c $(UNIT_MAIN)
tests_unit_bot_health_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

if ON_LINUX
UNIT_TESTS += tests/unit/linux_groups_test
endif
tests_unit_linux_groups_test_SOURCES = tests/unit/linux_groups_test.c $(UNIT_MAIN)
tests_unit_linux_groups_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)
