# All but the command line is a library, so that tests and fuzzers can link it.
noinst_LIBRARIES += referee/libreferee.a
REFEREE_LIBS = referee/libreferee.a $(ANALYSIS_LIBS) $(SODIUM_LIBS) $(UTF8PROC_LIBS) $(EV_LIBS)

referee_libreferee_a_SOURCES = \
	referee/base/digest.c referee/base/digest.h \
	referee/base/encoding.c referee/base/encoding.h \
	referee/base/files.c referee/base/files.h \
	referee/base/json.c referee/base/json.h \
	referee/base/lines.c referee/base/lines.h \
	referee/base/memory.c referee/base/memory.h \
	referee/base/now.h \
	referee/base/problem.c referee/base/problem.h \
	referee/base/program.c referee/base/program.h \
	referee/base/quote.c referee/base/quote.h \
	referee/base/terminal.c referee/base/terminal.h \
	referee/base/text.c referee/base/text.h \
	referee/base/unicode.c referee/base/unicode.h \
	referee/base/words.c referee/base/words.h \
	referee/check/checks.h referee/check/protocol.c referee/check/questions.c \
	referee/check/exam.c referee/check/exam.h \
	referee/check/samples.c referee/check/samples.h \
	referee/field/bundled.c referee/field/bundled.h \
	referee/field/entrant.c referee/field/entrant.h \
	referee/field/field.c referee/field/field.h \
	referee/field/naming.c \
	referee/field/prepare.c referee/field/prepare.h \
	referee/field/resolve.c referee/field/resolve.h \
	referee/field/secrecy.c referee/field/secrecy.h \
	referee/field/tournament_file.c referee/field/tournament_file.h \
	referee/field/version.c \
	referee/match/bot.c referee/match/bot.h \
	referee/match/capacity.c referee/match/capacity.h \
	referee/match/conduct.c referee/match/conduct.h \
	referee/match/driver.c referee/match/driver.h \
	referee/match/keys.c referee/match/keys.h \
	referee/match/pool.c referee/match/pool.h \
	referee/match/reply.c referee/match/reply.h \
	referee/match/rota.c referee/match/rota.h \
	referee/match/schedule.c referee/match/schedule.h \
	referee/match/table.c referee/match/table.h \
	referee/match/worker.c referee/match/worker.h \
	referee/process/child.c referee/process/child.h \
	referee/process/clock.c referee/process/clock.h \
	referee/process/credit.c referee/process/credit.h \
	referee/process/guard.c referee/process/guard.h \
	referee/process/host.c referee/process/host.h \
	referee/process/interrupt.c referee/process/interrupt.h \
	referee/process/job.c referee/process/job.h \
	referee/process/log.c referee/process/log.h \
	referee/process/platform.h \
	referee/process/process.c referee/process/process.h \
	referee/process/process_output.c referee/process/process_output.h \
	referee/process/sandbox.c referee/process/sandbox.h \
	referee/process/toolchains.c referee/process/toolchains.h \
	referee/report/faults.c referee/report/faults.h \
	referee/report/grid.c referee/report/grid.h \
	referee/report/narrate.c referee/report/narrate.h \
	referee/report/position.c referee/report/position.h \
	referee/report/progress.c referee/report/progress.h \
	referee/report/questions.c referee/report/questions.h \
	referee/report/standings_data.c \
	referee/report/standings_print.c referee/report/standings_print.h \
	referee/report/standings_table.c \
	referee/report/units.c referee/report/units.h \
	referee/report/verdict.c referee/report/verdict.h \
	referee/results/comparison.c referee/results/comparison.h \
	referee/results/feed.c referee/results/feed.h \
	referee/results/game_line.c referee/results/game_line.h \
	referee/results/game_set.c referee/results/game_set.h \
	referee/results/gaps.c \
	referee/results/header.c referee/results/header.h \
	referee/results/header_write.c \
	referee/results/league.c referee/results/league.h \
	referee/results/outcome.h \
	referee/results/reader.c referee/results/reader.h \
	referee/results/record.c referee/results/record.h \
	referee/results/standings.c referee/results/standings.h \
	referee/results/writer.c referee/results/writer.h \
	referee/settings/option.c referee/settings/option.h \
	referee/settings/settings.c referee/settings/settings.h \
	referee/settings/typed_json.c referee/settings/typed_json.h \
	referee/settings/values.c referee/settings/values.h \
	referee/stats/ratings.c referee/stats/ratings.h \
	referee/stats/sequential.c referee/stats/sequential.h \
	referee/stats/tables.c referee/stats/tables.h

if ON_LINUX
referee_libreferee_a_SOURCES += referee/process/platform_linux.c
else
referee_libreferee_a_SOURCES += referee/process/platform_posix.c
endif

bin_PROGRAMS += bin/flip7
bin_flip7_LDADD = $(REFEREE_LIBS)
bin_flip7_SOURCES = \
	referee/cli/bots.c \
	referee/cli/check.c \
	referee/cli/command.c referee/cli/command.h \
	referee/cli/commands.h \
	referee/cli/compare.c \
	referee/cli/contest.c referee/cli/contest.h \
	referee/cli/main.c \
	referee/cli/replay.c \
	referee/cli/resume.c referee/cli/resume.h \
	referee/cli/run.c \
	referee/cli/standings.c

include referee/report/html/local.mk
include referee/teach/local.mk
include referee/starter/local.mk
