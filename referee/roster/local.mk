referee_libreferee_a_SOURCES += \
	referee/roster/bot.c referee/roster/bot.h \
	referee/roster/build.c referee/roster/build.h \
	referee/roster/bundled.c referee/roster/bundled.h \
	referee/roster/description.c referee/roster/description.h \
	referee/roster/field.c referee/roster/field.h \
	referee/roster/launch.c referee/roster/launch.h \
	referee/roster/load.c referee/roster/load.h \
	referee/roster/manifest.c referee/roster/manifest.h \
	referee/roster/prepare.c referee/roster/prepare.h \
	referee/roster/resolve.c referee/roster/resolve.h \
	referee/roster/secrecy.c referee/roster/secrecy.h \
	referee/roster/shadows.c referee/roster/shadows.h \
	referee/roster/snapshot.c referee/roster/snapshot.h \
	referee/roster/stored.c referee/roster/stored.h \
	referee/roster/tournament_file.c referee/roster/tournament_file.h \
	referee/roster/version.c referee/roster/version.h

bin_flip7_SOURCES += referee/cli/bots.c

EXTRA_DIST += tests/fuzz/probe_entry.c

UNIT_TESTS += tests/unit/entry_test
tests_unit_entry_test_SOURCES = tests/unit/entry_test.c $(UNIT_MAIN)
tests_unit_entry_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)
