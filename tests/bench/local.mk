# "make bench" takes some minutes, and wants an idle machine. Pick sections with: make bench BENCH=referee
BENCH_TOOLS = tests/bench/engine_speed tests/bench/instant tests/bench/ping_pong
EXTRA_PROGRAMS += $(BENCH_TOOLS)
tests_bench_engine_speed_SOURCES = tests/bench/engine_speed.c
tests_bench_engine_speed_LDADD = $(ENGINE_LIBS)
tests_bench_instant_SOURCES = tests/bench/instant.c
tests_bench_instant_LDADD = $(ENGINE_LIBS)
tests_bench_ping_pong_SOURCES = tests/bench/ping_pong.c
EXTRA_DIST += tests/bench/bench.py tests/bench/plain.js tests/bench/reactions.py tests/bench/timing.py

.PHONY: bench
bench: all $(BENCH_TOOLS)
	PYTHONDONTWRITEBYTECODE=1 python3 $(srcdir)/tests/bench/bench.py $(BENCH)
