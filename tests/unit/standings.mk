MADE_RUNS = tests/ratings/made_runs.c tests/ratings/made_runs.h
MADE_RUNS_LIBS = bots/libstrategy.a $(REFEREE_LIBS)
RATINGS_COVERAGE = tests/ratings/coverage.c tests/ratings/coverage.h tests/ratings/scenarios.c $(MADE_RUNS)

UNIT_TESTS += tests/unit/ratings_test
tests_unit_ratings_test_SOURCES = tests/unit/ratings_test.c $(UNIT_MAIN)
tests_unit_ratings_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/coverage_test
tests_unit_coverage_test_SOURCES = tests/unit/coverage_test.c $(RATINGS_COVERAGE) $(UNIT_MAIN)
tests_unit_coverage_test_LDADD = $(MADE_RUNS_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/result_set_test
tests_unit_result_set_test_SOURCES = tests/unit/result_set_test.c $(MADE_RUNS) $(UNIT_MAIN)
tests_unit_result_set_test_LDADD = $(MADE_RUNS_LIBS) $(CHECK_LIBS)

EXTRA_PROGRAMS += tests/ratings/study tests/ratings/scale
tests_ratings_study_SOURCES = tests/ratings/study.c $(RATINGS_COVERAGE)
tests_ratings_study_LDADD = $(MADE_RUNS_LIBS)
tests_ratings_scale_SOURCES = tests/ratings/scale.c $(MADE_RUNS)
tests_ratings_scale_LDADD = $(MADE_RUNS_LIBS)

# docs/methods/ratings.md has what these find.
.PHONY: study-ratings study-subtract-luck bench-standings
study-ratings: tests/ratings/study
	tests/ratings/study pooling 200
	tests/ratings/study pooling 2000 duel

study-subtract-luck: tests/ratings/study
	tests/ratings/study luck 400
	tests/ratings/study sequel 150

bench-standings: tests/ratings/scale
	tests/ratings/scale
