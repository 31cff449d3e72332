UNIT_TESTS += tests/unit/schedule_test
tests_unit_schedule_test_SOURCES = tests/unit/schedule_test.c $(UNIT_MAIN)
tests_unit_schedule_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/dealing_test
tests_unit_dealing_test_SOURCES = tests/unit/dealing_test.c $(UNIT_MAIN)
tests_unit_dealing_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/ratings_test
tests_unit_ratings_test_SOURCES = tests/unit/ratings_test.c $(UNIT_MAIN)
tests_unit_ratings_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/game_set_test
tests_unit_game_set_test_SOURCES = tests/unit/game_set_test.c $(UNIT_MAIN)
tests_unit_game_set_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)
