referee_libreferee_a_SOURCES += \
	referee/league/config.c referee/league/config.h \
	referee/league/format1.c referee/league/format1.h \
	referee/league/games.c referee/league/games.h \
	referee/league/intake/examine.c referee/league/intake/examine.h \
	referee/league/intake/import.c referee/league/intake/import.h \
	referee/league/intake/inbox.c referee/league/intake/inbox.h \
	referee/league/intake/intake.c referee/league/intake/intake.h \
	referee/league/intake/keeping.c referee/league/intake/keeping.h \
	referee/league/intake/trial.c referee/league/intake/trial.h \
	referee/league/league.c referee/league/league.h \
	referee/league/matchmaker.c referee/league/matchmaker.h \
	referee/league/needs.c referee/league/needs.h \
	referee/league/organiser.c referee/league/organiser.h \
	referee/league/publish/handout.c referee/league/publish/handout.h \
	referee/league/publish/private_pages.c referee/league/publish/private_pages.h \
	referee/league/publish/publish.c referee/league/publish/publish.h \
	referee/league/publish/sheet.c referee/league/publish/sheet.h \
	referee/league/publish/status.c referee/league/publish/status.h \
	referee/league/scheduler.c referee/league/scheduler.h \
	referee/league/server/requests.c referee/league/server/requests.h \
	referee/league/server/route.c referee/league/server/route.h \
	referee/league/server/server.c referee/league/server/server.h \
	referee/league/server/uploads.c referee/league/server/uploads.h \
	referee/league/state.h \
	referee/league/store/class_list.c referee/league/store/class_list.h \
	referee/league/store/entrant.c referee/league/store/entrant.h \
	referee/league/store/entrants.c referee/league/store/entrants.h \
	referee/league/store/folder.c referee/league/store/folder.h \
	referee/league/store/history.c referee/league/store/history.h \
	referee/league/store/kept_entry.c referee/league/store/kept_entry.h \
	referee/league/store/links.c referee/league/store/links.h \
	referee/league/store/names.c referee/league/store/names.h \
	referee/league/store/receipts.c referee/league/store/receipts.h \
	referee/league/task.c referee/league/task.h \
	referee/league/view.c referee/league/view.h

bin_flip7_SOURCES += referee/cli/league.c

# What a private page gives to read.
HANDOUT_FILES = docs/rules.md protocol.md
CLEANFILES += generated/handout_files.c
nodist_referee_libreferee_a_SOURCES += generated/handout_files.c

generated/handout_files.c: $(HANDOUT_FILES) build-aux/embed.sh
	$(AM_V_GEN)$(MKDIR_P) generated && $(EMBED) HANDOUT_FILES $(srcdir) $(HANDOUT_FILES) >$@.tmp && mv $@.tmp $@

include tests/league/local.mk
