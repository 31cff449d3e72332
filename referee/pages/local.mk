# The page's files. Style sheets and scripts are joined in this order.
REPORT_ASSETS = \
	referee/pages/assets/page.html \
	referee/pages/assets/page.css \
	referee/pages/assets/bots.css \
	referee/pages/assets/viewer.css \
	referee/pages/assets/data.js \
	referee/pages/assets/dom.js \
	referee/pages/assets/cards.js \
	referee/pages/assets/ratings.js \
	referee/pages/assets/rivals.js \
	referee/pages/assets/habits.js \
	referee/pages/assets/faults.js \
	referee/pages/assets/story.js \
	referee/pages/assets/table.js \
	referee/pages/assets/curves.js \
	referee/pages/assets/viewer.js \
	referee/pages/assets/main.js
EXTRA_DIST += $(REPORT_ASSETS) referee/pages/assets/tsconfig.json \
	.npmrc eslint.config.js package.json package-lock.json tsconfig.json
CLEANFILES += generated/report_assets.c

generated/report_assets.c: $(REPORT_ASSETS) build-aux/embed.sh referee/pages/local.mk
	$(AM_V_GEN)$(MKDIR_P) generated && $(EMBED) REPORT_ASSETS $(srcdir) $(REPORT_ASSETS) >$@.tmp && mv $@.tmp $@

nodist_referee_libreferee_a_SOURCES = generated/report_assets.c
referee_libreferee_a_SOURCES += \
	referee/pages/data.c referee/pages/data.h \
	referee/pages/frames.c referee/pages/frames.h \
	referee/pages/page.c referee/pages/page.h \
	referee/pages/replays.c referee/pages/replays.h \
	referee/pages/sample.c referee/pages/sample.h \
	referee/pages/save.c referee/pages/save.h \
	referee/pages/game_statistics.c referee/pages/game_statistics.h \
	referee/pages/table_state.c referee/pages/table_state.h
bin_flip7_SOURCES += referee/cli/report.c
