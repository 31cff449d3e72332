LEAGUE_SIMULATION = tests/league/simulation.c tests/league/simulation.h

UNIT_TESTS += tests/unit/league_test
tests_unit_league_test_SOURCES = tests/unit/league_test.c $(LEAGUE_SIMULATION) $(UNIT_MAIN)
tests_unit_league_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/entrants_test
tests_unit_entrants_test_SOURCES = tests/unit/entrants_test.c $(UNIT_MAIN)
tests_unit_entrants_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

EXTRA_PROGRAMS += tests/league/bias tests/league/make_term
tests_league_bias_SOURCES = tests/league/bias.c $(LEAGUE_SIMULATION)
tests_league_bias_LDADD = $(REFEREE_LIBS)
tests_league_make_term_SOURCES = tests/league/make_term.c
tests_league_make_term_LDADD = $(REFEREE_LIBS)
EXTRA_DIST += tests/bench/league.py

.PHONY: league-study league-kills league-bench
league-study: tests/league/bias
	tests/league/bias

league-kills: all
	FLIP7_LEAGUE_KILLS=200 $(E2E) $(srcdir)/tests/e2e/test_league_kills.py

# It wants an idle machine and 3 GB of disk. Pick sections with: make league-bench BENCH='class term browsers'
league-bench: all tests/league/make_term
	PYTHONDONTWRITEBYTECODE=1 python3 $(srcdir)/tests/bench/league.py $(BENCH)
