UNIT_TESTS += tests/unit/solo_test
tests_unit_solo_test_SOURCES = tests/unit/solo_test.c tests/unit/positions.h $(UNIT_MAIN)
tests_unit_solo_test_LDADD = $(ANALYSIS_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/model_test
tests_unit_model_test_SOURCES = tests/unit/model_test.c tests/unit/positions.h tests/unit/scripted.h $(UNIT_MAIN)
tests_unit_model_test_LDADD = $(STRATEGY_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/trainer_test
tests_unit_trainer_test_SOURCES = tests/unit/trainer_test.c tests/unit/positions.h $(UNIT_MAIN)
tests_unit_trainer_test_CFLAGS = $(EXACT_CFLAGS)
tests_unit_trainer_test_LDADD = $(TRAINER_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/strength_test
tests_unit_strength_test_SOURCES = tests/unit/strength_test.c tests/unit/scripted.h $(UNIT_MAIN)
tests_unit_strength_test_LDADD = $(TRAINER_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/rollout_test
tests_unit_rollout_test_SOURCES = tests/unit/rollout_test.c $(UNIT_MAIN)
tests_unit_rollout_test_LDADD = $(ANALYSIS_LIBS) $(CHECK_LIBS)
