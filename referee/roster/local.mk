referee_libreferee_a_SOURCES += \
	referee/roster/bot.c referee/roster/bot.h \
	referee/roster/bot_from.c \
	referee/roster/build_lock.c referee/roster/build_lock.h \
	referee/roster/bundled.c referee/roster/bundled.h \
	referee/roster/bytecode.c referee/roster/bytecode.h \
	referee/roster/code.c referee/roster/code.h \
	referee/roster/description.c referee/roster/description.h \
	referee/roster/entry_name.c \
	referee/roster/field.c referee/roster/field.h \
	referee/roster/file_role.c referee/roster/file_role.h \
	referee/roster/kept_copy.c referee/roster/kept_copy.h \
	referee/roster/launching.c referee/roster/launching.h \
	referee/roster/listed.c referee/roster/listed.h \
	referee/roster/naming.c \
	referee/roster/parts.c referee/roster/parts.h \
	referee/roster/prepare.c referee/roster/prepare.h \
	referee/roster/reach.c referee/roster/reach.h \
	referee/roster/recognise.c referee/roster/recognise.h \
	referee/roster/references.c referee/roster/references.h \
	referee/roster/resolve.c referee/roster/resolve.h \
	referee/roster/secrecy.c referee/roster/secrecy.h \
	referee/roster/subject.c referee/roster/subject.h \
	referee/roster/submission.c referee/roster/submission.h \
	referee/roster/survey.c referee/roster/survey.h \
	referee/roster/tournament_file.c referee/roster/tournament_file.h \
	referee/roster/twins.c referee/roster/twins.h \
	referee/roster/version.c referee/roster/version.h \
	referee/roster/workspace.c referee/roster/workspace.h \
	referee/roster/written.c referee/roster/written.h

bin_flip7_SOURCES += referee/cli/bots.c

EXTRA_DIST += tests/fuzz/probe_entry.c

UNIT_TESTS += tests/unit/entry_test
tests_unit_entry_test_SOURCES = tests/unit/entry_test.c $(UNIT_MAIN)
tests_unit_entry_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)
