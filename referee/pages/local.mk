# The page's files. Style sheets and scripts are joined in this order.
REPORT_ASSETS = \
	web/report/page.html \
	web/report/page.css \
	web/report/ratings.css \
	web/report/rivals.css \
	web/report/plots.css \
	web/report/own.css \
	web/felt/felt.css \
	web/report/table.css \
	web/report/viewer.css \
	web/report/bracket.css \
	web/report/data.js \
	web/felt/elements.js \
	web/felt/cards.js \
	web/felt/felt.js \
	web/report/packing.js \
	web/report/dom.js \
	web/report/words.js \
	web/report/fold.js \
	web/report/plot.js \
	web/report/route.js \
	web/report/names.js \
	web/report/field.js \
	web/report/banner.js \
	web/report/nav.js \
	web/report/ratings.js \
	web/report/meetings.js \
	web/report/grid.js \
	web/report/versions.js \
	web/report/style.js \
	web/report/faults.js \
	web/report/story.js \
	web/report/table.js \
	web/report/curves.js \
	web/report/playback.js \
	web/report/games.js \
	web/report/viewer.js \
	web/report/review.js \
	web/report/log.js \
	web/report/submission.js \
	web/report/markdown.js \
	web/report/handout.js \
	web/report/bracket.js \
	web/report/show.js \
	web/report/live.js \
	web/report/views.js \
	web/report/main.js
EXTRA_DIST += $(REPORT_ASSETS) web/report/felt.d.ts web/report/tsconfig.json \
	.npmrc eslint.config.js package.json package-lock.json tsconfig.json
CLEANFILES += generated/report_assets.c

generated/report_assets.c: $(REPORT_ASSETS) build-aux/embed.sh referee/pages/local.mk
	$(AM_V_GEN)$(MKDIR_P) generated && $(EMBED) REPORT_ASSETS $(srcdir) $(REPORT_ASSETS) >$@.tmp && mv $@.tmp $@

nodist_referee_libreferee_a_SOURCES = generated/report_assets.c
referee_libreferee_a_SOURCES += \
	referee/pages/data.c referee/pages/data.h \
	referee/pages/frames.c referee/pages/frames.h \
	referee/pages/markdown.c referee/pages/markdown.h \
	referee/pages/own.c referee/pages/own.h \
	referee/pages/page.c referee/pages/page.h \
	referee/pages/publication.h \
	referee/pages/replays.c referee/pages/replays.h \
	referee/pages/report.c referee/pages/report.h \
	referee/pages/save.c referee/pages/save.h \
	referee/pages/site.c referee/pages/site.h
bin_flip7_SOURCES += referee/cli/report.c

UNIT_TESTS += tests/unit/markdown_test
tests_unit_markdown_test_SOURCES = tests/unit/markdown_test.c $(UNIT_MAIN)
tests_unit_markdown_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

# Every browser test in Firefox as well as in Chromium.
.PHONY: check-browsers
check-browsers: all
	FLIP7_EVERY_BROWSER=1 $(E2E) $(srcdir)/tests/e2e/test_report_browser.py $(srcdir)/tests/e2e/test_report_league.py

.PHONY: bench-pages
bench-pages: all
	FLIP7_BUILD=. PYTHONDONTWRITEBYTECODE=1 $(PYTEST) -p no:cacheprovider -q -s $(srcdir)/tests/e2e/report_bench.py
