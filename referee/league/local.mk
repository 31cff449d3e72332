referee_libreferee_a_SOURCES += \
	referee/league/intake/examine.c referee/league/intake/examine.h \
	referee/league/intake/inbox.c referee/league/intake/inbox.h \
	referee/league/intake/intake.c referee/league/intake/intake.h \
	referee/league/intake/keeping.c referee/league/intake/keeping.h \
	referee/league/league.c referee/league/league.h \
	referee/league/matchmaker.c referee/league/matchmaker.h \
	referee/league/needs.c referee/league/needs.h \
	referee/league/opening.c referee/league/opening.h \
	referee/league/organiser.c referee/league/organiser.h \
	referee/league/play.c referee/league/play.h \
	referee/league/players.c referee/league/players.h \
	referee/league/publish/finalists.c referee/league/publish/finalists.h \
	referee/league/publish/for_report.c referee/league/publish/for_report.h \
	referee/league/publish/particulars.c referee/league/publish/particulars.h \
	referee/league/publish/private_pages.c referee/league/publish/private_pages.h \
	referee/league/publish/publish.c referee/league/publish/publish.h \
	referee/league/publish/sheet.c referee/league/publish/sheet.h \
	referee/league/publish/table.c referee/league/publish/table.h \
	referee/league/rules.c referee/league/rules.h \
	referee/league/scheduler.c referee/league/scheduler.h \
	referee/league/server/requests.c referee/league/server/requests.h \
	referee/league/server/route.c referee/league/server/route.h \
	referee/league/server/server.c referee/league/server/server.h \
	referee/league/server/uploads.c referee/league/server/uploads.h \
	referee/league/spreadsheet.c referee/league/spreadsheet.h \
	referee/league/state.h \
	referee/league/store/class_list.c referee/league/store/class_list.h \
	referee/league/store/folder.c referee/league/store/folder.h \
	referee/league/store/history.c referee/league/store/history.h \
	referee/league/store/links.c referee/league/store/links.h \
	referee/league/store/member.c referee/league/store/member.h \
	referee/league/store/names.c referee/league/store/names.h \
	referee/league/store/status.c referee/league/store/status.h \
	referee/league/store/submission.c referee/league/store/submission.h \
	referee/league/store/upload_place.c referee/league/store/upload_place.h \
	referee/league/task.c referee/league/task.h \
	referee/league/upkeep.c referee/league/upkeep.h

bin_flip7_SOURCES += referee/cli/league.c

include tests/league/local.mk
