STUDY = tests/study/simulation.c tests/study/simulation.h

UNIT_TESTS += tests/unit/sequential_test
tests_unit_sequential_test_SOURCES = tests/unit/sequential_test.c $(STUDY) $(UNIT_MAIN)
tests_unit_sequential_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

EXTRA_PROGRAMS += tests/study/study
tests_study_study_SOURCES = tests/study/main.c $(STUDY)
tests_study_study_LDADD = $(REFEREE_LIBS)

.PHONY: study
study: tests/study/study
	tests/study/study
