# Check suites: one program for each tests/unit/*_test.c, reporting through TAP.
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = export CK_VERBOSITY=silent CK_TAP_LOG_FILE_NAME=- CK_DEFAULT_TIMEOUT=240 \
	TEST_DATA='$(srcdir)/tests/data';
UNIT_MAIN = tests/unit/main.c tests/unit/suite.h
TESTS = $(UNIT_TESTS)
check_PROGRAMS += $(UNIT_TESTS)
EXTRA_DIST += tests/data

UNIT_TESTS += tests/unit/rules_test
tests_unit_rules_test_SOURCES = tests/unit/rules_test.c $(UNIT_MAIN)
tests_unit_rules_test_LDADD = $(ENGINE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/edition_test
tests_unit_edition_test_SOURCES = tests/unit/edition_test.c $(UNIT_MAIN)
tests_unit_edition_test_LDADD = $(ENGINE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/vengeance_test
tests_unit_vengeance_test_SOURCES = tests/unit/vengeance_test.c tests/unit/scripted.h $(UNIT_MAIN)
tests_unit_vengeance_test_LDADD = $(ENGINE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/recorded_game_test
tests_unit_recorded_game_test_SOURCES = tests/unit/recorded_game_test.c $(UNIT_MAIN)
tests_unit_recorded_game_test_LDADD = $(ENGINE_LIBS) $(CHECK_LIBS)

include tests/unit/analysis.mk
include tests/unit/schedule.mk
include tests/unit/standings.mk
include tests/bench/local.mk
include tests/fuzz/local.mk
include tests/soak/local.mk
include tests/unit/fairness.mk
include tests/study/local.mk
include tests/judge/local.mk

# End-to-end tests run the built program, and a copy installed under tests/stage.
# Pick some with: make check-e2e PYTEST_FLAGS='-k resume'
PYTEST_JOBS = -n 4 --dist loadgroup
E2E = FLIP7_BUILD=. FLIP7_PREFIX="$$PWD/tests/stage$(prefix)" PYTHONDONTWRITEBYTECODE=1 \
	$(PYTEST) -p no:cacheprovider -q -rs
EXTRA_DIST += tests/e2e

.PHONY: stage check-e2e check-classes check-slow
stage: all
	@rm -rf tests/stage
	@$(MAKE) $(AM_MAKEFLAGS) -s install DESTDIR=tests/stage >/dev/null

check-e2e: stage $(E2E_TOOLS)
	$(E2E) $(PYTEST_JOBS) -m 'not slow and not classes' $(PYTEST_FLAGS) $(srcdir)/tests/e2e

# Whole leagues and gradings.
check-classes: stage $(E2E_TOOLS)
	$(E2E) $(PYTEST_JOBS) -m 'classes and not slow' $(PYTEST_FLAGS) $(srcdir)/tests/e2e

# Browsers, the starters' toolchains, Valgrind, and tests that need many games.
check-slow: stage $(E2E_TOOLS)
	$(E2E) $(PYTEST_JOBS) -m slow $(PYTEST_FLAGS) $(srcdir)/tests/e2e

check-local: check-e2e

clean-local:
	rm -rf tests/stage

dist-hook:
	find $(distdir) -type d \( -name __pycache__ -o -name node_modules \) -prune -exec rm -rf {} +
