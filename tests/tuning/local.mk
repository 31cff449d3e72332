TUNING_SIMULATION = \
	tests/tuning/racer.c tests/tuning/racer.h \
	tests/tuning/simulation.c tests/tuning/simulation.h \
	tests/tuning/trials.c tests/tuning/trials.h
TUNING_LIBS = bots/libstrategy.a $(REFEREE_LIBS)

UNIT_TESTS += tests/tuning/search_test
tests_tuning_search_test_SOURCES = tests/tuning/search_test.c $(UNIT_MAIN)
tests_tuning_search_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/tuning/tuning_test
tests_tuning_tuning_test_SOURCES = tests/tuning/tuning_test.c $(TUNING_SIMULATION) $(UNIT_MAIN)
tests_tuning_tuning_test_LDADD = $(TUNING_LIBS) $(CHECK_LIBS)

EXTRA_PROGRAMS += tests/tuning/tuning
tests_tuning_tuning_SOURCES = tests/tuning/main.c $(TUNING_SIMULATION)
tests_tuning_tuning_LDADD = $(TUNING_LIBS)
EXTRA_DIST += tests/tuning/rivals.py tests/tuning/slow_start.py

# The figures of docs/methods/tune.md. The rivals need a Python that has optuna and cma.
PYTHON_FOR_RIVALS = python3
.PHONY: tuning tuning-rivals tuning-java
tuning: tests/tuning/tuning
	tests/tuning/tuning run five 20
	for trial in one twenty whole bound crash field; do tests/tuning/tuning run $$trial 5 || exit; done

tuning-rivals: tests/tuning/tuning
	$(PYTHON_FOR_RIVALS) $(srcdir)/tests/tuning/rivals.py tests/tuning/tuning

tuning-java: all
	python3 $(srcdir)/tests/tuning/slow_start.py bin/flip7
