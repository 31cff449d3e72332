PROBES = tests/fuzz/probes.c tests/fuzz/probes.h tests/fuzz/probe_question.c tests/fuzz/probe_reply.c \
	tests/fuzz/probe_results.c tests/fuzz/probe_tournament.c
EXTRA_DIST += tests/fuzz/fuzzer.c tests/fuzz/run

UNIT_TESTS += tests/unit/parsers_test
tests_unit_parsers_test_SOURCES = tests/unit/parsers_test.c $(PROBES) $(UNIT_MAIN)
tests_unit_parsers_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

# Needs clang and its runtime. For example: make fuzz FUZZ_SECONDS=600 FUZZ_TARGETS=results
FUZZ_SECONDS = 180
FUZZ_TARGETS = reply question tournament results
.PHONY: fuzz
fuzz:
	bash $(srcdir)/tests/fuzz/run tests/fuzz/work $(FUZZ_SECONDS) $(FUZZ_TARGETS)
