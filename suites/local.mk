# Test positions for `flip7 check --ask`. Each file is EDITION-THEME.
suitesdir = $(pkgdatadir)/suites
dist_suites_DATA = \
	suites/original-aiming.jsonl \
	suites/original-counting.jsonl \
	suites/original-endgame.jsonl \
	suites/vengeance-aiming.jsonl \
	suites/vengeance-counting.jsonl \
	suites/vengeance-endgame.jsonl \
	suites/vengeance-picking.jsonl

EXTRA_DIST += tests/judge/rank_by_suites.py
.PHONY: label-suites rank-by-suites

# This overwrites the suites in the source tree.
label-suites: tests/judge/label_suite$(EXEEXT)
	for file in $(dist_suites_DATA); do \
	    tests/judge/label_suite $$(basename $$file .jsonl | tr - ' ') > $@.tmp && \
	    mv $@.tmp '$(srcdir)'/$$file || exit; \
	done

rank-by-suites: all
	PYTHONDONTWRITEBYTECODE=1 python3 '$(srcdir)/tests/judge/rank_by_suites.py' bin/flip7$(EXEEXT)
