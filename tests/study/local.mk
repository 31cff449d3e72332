STUDY = tests/study/pairs.c tests/study/pairs.h tests/study/simulation.c tests/study/simulation.h \
	tests/study/trials.c tests/study/trials.h
STUDY_LIBS = bots/libtrainer.a bots/libstrategy.a $(REFEREE_LIBS)

UNIT_TESTS += tests/unit/sequential_test
tests_unit_sequential_test_SOURCES = tests/unit/sequential_test.c $(STUDY) $(UNIT_MAIN)
tests_unit_sequential_test_LDADD = $(STUDY_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/by_round_test
tests_unit_by_round_test_SOURCES = tests/unit/by_round_test.c $(STUDY) $(UNIT_MAIN)
tests_unit_by_round_test_LDADD = $(STUDY_LIBS) $(CHECK_LIBS)

EXTRA_PROGRAMS += tests/study/study
tests_study_study_SOURCES = tests/study/main.c $(STUDY)
tests_study_study_LDADD = $(STUDY_LIBS)

EXTRA_DIST += tests/study/compare_time.py

.PHONY: study study-sequel compare-time
study: tests/study/study
	tests/study/study

study-sequel: tests/study/study
	tests/study/study sequel

compare-time: all
	python3 '$(srcdir)/tests/study/compare_time.py' bin/flip7$(EXEEXT)

EXTRA_PROGRAMS += tests/study/rollout_savings
tests_study_rollout_savings_SOURCES = tests/study/rollout_savings.c
tests_study_rollout_savings_LDADD = $(ANALYSIS_LIBS)

.PHONY: rollout-savings
rollout-savings: tests/study/rollout_savings
	tests/study/rollout_savings
