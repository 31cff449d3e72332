UNIT_TESTS += tests/unit/schedule_test
tests_unit_schedule_test_SOURCES = tests/unit/schedule_test.c $(UNIT_MAIN)
tests_unit_schedule_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)
