# The page's files. Style sheets and scripts are joined in this order.
REPORT_ASSETS = \
	referee/pages/assets/page.html \
	referee/pages/assets/page.css \
	referee/pages/assets/ratings.css \
	referee/pages/assets/rivals.css \
	referee/pages/assets/plots.css \
	referee/pages/assets/own.css \
	referee/pages/assets/felt.css \
	referee/pages/assets/viewer.css \
	referee/pages/assets/bracket.css \
	referee/pages/assets/data.js \
	referee/pages/assets/packing.js \
	referee/pages/assets/dom.js \
	referee/pages/assets/words.js \
	referee/pages/assets/fold.js \
	referee/pages/assets/plot.js \
	referee/pages/assets/route.js \
	referee/pages/assets/names.js \
	referee/pages/assets/field.js \
	referee/pages/assets/cards.js \
	referee/pages/assets/banner.js \
	referee/pages/assets/nav.js \
	referee/pages/assets/ratings.js \
	referee/pages/assets/meetings.js \
	referee/pages/assets/grid.js \
	referee/pages/assets/versions.js \
	referee/pages/assets/style.js \
	referee/pages/assets/faults.js \
	referee/pages/assets/story.js \
	referee/pages/assets/felt.js \
	referee/pages/assets/curves.js \
	referee/pages/assets/playback.js \
	referee/pages/assets/games.js \
	referee/pages/assets/viewer.js \
	referee/pages/assets/review.js \
	referee/pages/assets/log.js \
	referee/pages/assets/submission.js \
	referee/pages/assets/bracket.js \
	referee/pages/assets/show.js \
	referee/pages/assets/live.js \
	referee/pages/assets/views.js \
	referee/pages/assets/main.js
EXTRA_DIST += $(REPORT_ASSETS) referee/pages/assets/tsconfig.json \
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
