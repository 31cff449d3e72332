UNIT_TESTS += tests/unit/judge_test
tests_unit_judge_test_SOURCES = tests/unit/judge_test.c tests/judge/decisions.h tests/judge/plain_solver.h \
	tests/unit/scripted.h $(UNIT_MAIN)
tests_unit_judge_test_LDADD = $(ANALYSIS_LIBS) $(CHECK_LIBS)

EXTRA_PROGRAMS += tests/judge/distance
tests_judge_distance_SOURCES = tests/judge/distance.c tests/judge/decisions.h
tests_judge_distance_LDADD = $(ANALYSIS_LIBS)

.PHONY: distance
distance: tests/judge/distance$(EXEEXT)
	tests/judge/distance chase
	tests/judge/distance race
	tests/judge/distance original 1000
	tests/judge/distance vengeance 400

EXTRA_PROGRAMS += tests/judge/label_suite
tests_judge_label_suite_SOURCES = tests/judge/label_suite.c tests/judge/decisions.h
tests_judge_label_suite_LDADD = $(TRAINER_LIBS)
