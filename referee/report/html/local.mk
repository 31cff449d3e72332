# The page's files. Style sheets and scripts are joined in this order.
REPORT_ASSETS = \
	referee/report/html/assets/page.html \
	referee/report/html/assets/page.css \
	referee/report/html/assets/bots.css \
	referee/report/html/assets/viewer.css \
	referee/report/html/assets/data.js \
	referee/report/html/assets/dom.js \
	referee/report/html/assets/cards.js \
	referee/report/html/assets/ratings.js \
	referee/report/html/assets/rivals.js \
	referee/report/html/assets/habits.js \
	referee/report/html/assets/faults.js \
	referee/report/html/assets/story.js \
	referee/report/html/assets/table.js \
	referee/report/html/assets/curves.js \
	referee/report/html/assets/viewer.js \
	referee/report/html/assets/main.js
EXTRA_DIST += $(REPORT_ASSETS) referee/report/html/assets/tsconfig.json \
	.npmrc eslint.config.js package.json package-lock.json tsconfig.json
CLEANFILES += generated/report_assets.c

generated/report_assets.c: $(REPORT_ASSETS) build-aux/embed.sh referee/report/html/local.mk
	$(AM_V_GEN)$(MKDIR_P) generated && $(EMBED) REPORT_ASSETS $(srcdir) $(REPORT_ASSETS) >$@.tmp && mv $@.tmp $@

nodist_referee_libreferee_a_SOURCES = generated/report_assets.c
referee_libreferee_a_SOURCES += \
	referee/report/html/data.c referee/report/html/data.h \
	referee/report/html/frames.c referee/report/html/frames.h \
	referee/report/html/page.c referee/report/html/page.h \
	referee/report/html/replays.c referee/report/html/replays.h \
	referee/report/html/sample.c referee/report/html/sample.h \
	referee/report/html/save.c referee/report/html/save.h \
	referee/report/html/survey.c referee/report/html/survey.h \
	referee/report/html/tableau.c referee/report/html/tableau.h
bin_flip7_SOURCES += referee/cli/report.c
