EXTRA_PROGRAMS += tests/soak/chaos
tests_soak_chaos_SOURCES = tests/soak/chaos.c
tests_soak_chaos_LDADD = $(ENGINE_LIBS)
EXTRA_DIST += tests/soak/soak.py

SOAK_GAMES = 100000
.PHONY: soak
soak: all tests/soak/chaos$(EXEEXT)
	python3 $(srcdir)/tests/soak/soak.py bin/flip7 tests/soak/chaos $(SOAK_GAMES)
