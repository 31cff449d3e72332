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
	referee/roster/bundled.c referee/roster/bundled.h \
	referee/roster/description.c referee/roster/entrant.h \
	referee/roster/field.c referee/roster/field.h \
	referee/roster/naming.c \
	referee/roster/prepare.c referee/roster/prepare.h \
	referee/roster/resolve.c referee/roster/resolve.h \
	referee/roster/secrecy.c referee/roster/secrecy.h \
	referee/roster/tournament_file.c referee/roster/tournament_file.h \
	referee/roster/version.c \
	referee/worker/bot.c referee/worker/bot.h \
	referee/worker/capacity.c referee/worker/capacity.h \
	referee/worker/bot_health.c referee/worker/bot_health.h \
	referee/worker/driver.c referee/worker/driver.h \
	referee/schedule/keys.c referee/schedule/keys.h \
	referee/worker/pool.c referee/worker/pool.h \
	referee/worker/reply.c referee/worker/reply.h \
	referee/schedule/table_cycle.c referee/schedule/table_cycle.h \
	referee/schedule/round_robin.c referee/schedule/round_robin.h \
	referee/worker/table.c referee/worker/table.h \
	referee/worker/worker.c referee/worker/worker.h \
	referee/process/child.c referee/process/child.h \
	referee/process/clock.c referee/process/clock.h \
	referee/process/credit.c referee/process/credit.h \
	referee/process/guard.c referee/process/guard.h \
	referee/process/worker_loop.c referee/process/worker_loop.h \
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
	referee/standings/comparison.c referee/standings/comparison.h \
	referee/results/feed.c referee/results/feed.h \
	referee/results/game_line.c referee/results/game_line.h \
	referee/results/game_set.c referee/results/game_set.h \
	referee/standings/gaps.c \
	referee/results/header.c referee/results/header.h \
	referee/results/header_write.c \
	referee/standings/result_set.c referee/standings/result_set.h \
	referee/results/outcome.h \
	referee/results/reader.c referee/results/reader.h \
	referee/results/record.c referee/results/record.h \
	referee/standings/standings.c referee/standings/standings.h \
	referee/results/writer.c referee/results/writer.h \
	referee/settings/option.c referee/settings/option.h \
	referee/settings/settings.c referee/settings/settings.h \
	referee/settings/typed_json.c referee/settings/typed_json.h \
	referee/settings/values.c referee/settings/values.h \
	referee/stats/ratings.c referee/stats/ratings.h \
	referee/stats/sequential.c referee/stats/sequential.h \
	referee/stats/game_counts.c referee/stats/game_counts.h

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
	referee/tournament/tournament.c referee/tournament/tournament.h \
	referee/cli/main.c \
	referee/cli/replay.c \
	referee/tournament/resume.c referee/tournament/resume.h \
	referee/cli/run.c \
	referee/cli/standings.c

include referee/pages/local.mk
include referee/teach/local.mk
include referee/starter/local.mk
