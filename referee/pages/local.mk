# The page's files. Style sheets and scripts are joined in this order.
REPORT_ASSETS = \
	web/report/page.html \
	web/report/page.css \
	web/report/ratings.css \
	web/report/rivals.css \
	web/report/plots.css \
	web/report/own.css \
	web/report/felt.css \
	web/report/viewer.css \
	web/report/bracket.css \
	web/report/data.js \
	web/report/packing.js \
	web/report/dom.js \
	web/report/words.js \
	web/report/fold.js \
	web/report/plot.js \
	web/report/route.js \
	web/report/names.js \
	web/report/field.js \
	web/report/cards.js \
	web/report/banner.js \
	web/report/nav.js \
	web/report/ratings.js \
	web/report/meetings.js \
	web/report/grid.js \
	web/report/versions.js \
	web/report/style.js \
	web/report/faults.js \
	web/report/story.js \
	web/report/felt.js \
	web/report/curves.js \
	web/report/playback.js \
	web/report/games.js \
	web/report/viewer.js \
	web/report/review.js \
	web/report/log.js \
	web/report/submission.js \
	web/report/bracket.js \
	web/report/show.js \
	web/report/live.js \
	web/report/views.js \
	web/report/main.js
EXTRA_DIST += $(REPORT_ASSETS) web/report/tsconfig.json \
	.npmrc eslint.config.js package.json package-lock.json tsconfig.json
CLEANFILES += generated/report_assets.c

generated/report_assets.c: $(REPORT_ASSETS) build-aux/embed.sh referee/pages/local.mk
	$(AM_V_GEN)$(MKDIR_P) generated && $(EMBED) REPORT_ASSETS $(srcdir) $(REPORT_ASSETS) >$@.tmp && mv $@.tmp $@

nodist_referee_libreferee_a_SOURCES = generated/report_assets.c
referee_libreferee_a_SOURCES += \
	referee/pages/bot_statistics.c referee/pages/bot_statistics.h \
	referee/pages/data.h \
	referee/pages/data_detail.c \
	referee/pages/data_table.c \
	referee/pages/frames.c referee/pages/frames.h \
	referee/pages/game_statistics.c referee/pages/game_statistics.h \
	referee/pages/kept_game.c referee/pages/kept_game.h \
	referee/pages/knockout.c referee/pages/knockout.h \
	referee/pages/own.c referee/pages/own.h \
	referee/pages/own_review.c referee/pages/own_review.h \
	referee/pages/packing.c referee/pages/packing.h \
	referee/pages/page.c referee/pages/page.h \
	referee/pages/pairs.c referee/pages/pairs.h \
	referee/pages/publication.h \
	referee/pages/replays.c referee/pages/replays.h \
	referee/pages/report.c referee/pages/report.h \
	referee/pages/row_statistics.c referee/pages/row_statistics.h \
	referee/pages/sample.c referee/pages/sample.h \
	referee/pages/save.c referee/pages/save.h \
	referee/pages/site.c referee/pages/site.h \
	referee/pages/statistics_cache.c \
	referee/pages/statistics_follow.c \
	referee/pages/statistics_store.h \
	referee/pages/table_state.c referee/pages/table_state.h \
	referee/pages/verdicts.c referee/pages/verdicts.h
bin_flip7_SOURCES += referee/cli/report.c

# Every browser test in Firefox as well as in Chromium.
.PHONY: check-browsers
check-browsers: all
	FLIP7_EVERY_BROWSER=1 $(E2E) $(srcdir)/tests/e2e/test_report_browser.py $(srcdir)/tests/e2e/test_report_league.py

.PHONY: bench-pages
bench-pages: all
	FLIP7_BUILD=. PYTHONDONTWRITEBYTECODE=1 $(PYTEST) -p no:cacheprovider -q -s $(srcdir)/tests/e2e/report_bench.py

UNIT_TESTS += tests/unit/page_statistics_test
tests_unit_page_statistics_test_SOURCES = tests/unit/page_statistics_test.c $(UNIT_MAIN)
tests_unit_page_statistics_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)
