PROBES = tests/fuzz/probes.c tests/fuzz/probes.h tests/fuzz/probe_question.c tests/fuzz/probe_reply.c \
	tests/fuzz/probe_entry.c tests/fuzz/probe_league.c tests/fuzz/probe_results.c tests/fuzz/probe_tournament.c
EXTRA_DIST += tests/fuzz/run

# tests/fuzz/run builds it in a folder of its own.
EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(PROBES)
tests_fuzz_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzzer_LDADD = $(REFEREE_LIBS)

UNIT_TESTS += tests/unit/parsers_test
tests_unit_parsers_test_SOURCES = tests/unit/parsers_test.c $(PROBES) $(UNIT_MAIN)
tests_unit_parsers_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

# Needs clang and its runtime. For example: make fuzz FUZZ_SECONDS=600 FUZZ_TARGETS=results
FUZZ_SECONDS = 180
FUZZ_TARGETS = reply question tournament results stored entry asked route spreadsheet deadline
.PHONY: fuzz
fuzz:
	bash $(srcdir)/tests/fuzz/run tests/fuzz/work $(FUZZ_SECONDS) $(FUZZ_TARGETS)
