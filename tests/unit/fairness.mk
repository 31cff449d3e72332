UNIT_TESTS += tests/unit/credit_test
tests_unit_credit_test_SOURCES = tests/unit/credit_test.c $(UNIT_MAIN)
tests_unit_credit_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/conduct_test
tests_unit_conduct_test_SOURCES = tests/unit/conduct_test.c $(UNIT_MAIN)
tests_unit_conduct_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)
