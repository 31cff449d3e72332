referee_libreferee_a_SOURCES += \
	referee/league/class_list.c referee/league/class_list.h \
	referee/league/dates.c referee/league/dates.h \
	referee/league/disk.c referee/league/disk.h \
	referee/league/examine.c referee/league/examine.h \
	referee/league/finalists.c referee/league/finalists.h \
	referee/league/folder.c referee/league/folder.h \
	referee/league/for_report.c referee/league/for_report.h \
	referee/league/history.c referee/league/history.h \
	referee/league/inbox.c referee/league/inbox.h \
	referee/league/intake.c referee/league/intake.h \
	referee/league/keeping.c referee/league/keeping.h \
	referee/league/league.c referee/league/league.h \
	referee/league/links.c referee/league/links.h \
	referee/league/matchmaker.c referee/league/matchmaker.h \
	referee/league/member.c referee/league/member.h \
	referee/league/names.c referee/league/names.h \
	referee/league/needs.c referee/league/needs.h \
	referee/league/opening.c referee/league/opening.h \
	referee/league/organiser.c referee/league/organiser.h \
	referee/league/particulars.c referee/league/particulars.h \
	referee/league/play.c referee/league/play.h \
	referee/league/players.c referee/league/players.h \
	referee/league/private_pages.c referee/league/private_pages.h \
	referee/league/publish.c referee/league/publish.h \
	referee/league/rules.c referee/league/rules.h \
	referee/league/scheduler.c referee/league/scheduler.h \
	referee/league/server/connections.c referee/league/server/connections.h \
	referee/league/server/listen.c referee/league/server/listen.h \
	referee/league/server/reply.c referee/league/server/reply.h \
	referee/league/server/requests.c referee/league/server/requests.h \
	referee/league/server/route.c referee/league/server/route.h \
	referee/league/server/server.c referee/league/server/server.h \
	referee/league/server/uploads.c referee/league/server/uploads.h \
	referee/league/sheet.c referee/league/sheet.h \
	referee/league/spreadsheet.c referee/league/spreadsheet.h \
	referee/league/state.h \
	referee/league/status.c referee/league/status.h \
	referee/league/submission.c referee/league/submission.h \
	referee/league/table.c referee/league/table.h \
	referee/league/task.c referee/league/task.h \
	referee/league/upkeep.c referee/league/upkeep.h \
	referee/league/upload_place.c referee/league/upload_place.h

bin_flip7_SOURCES += referee/cli/league.c

include tests/league/local.mk
