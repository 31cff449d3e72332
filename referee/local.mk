# All but the command line is a library, so that tests and fuzzers can link it.
noinst_LIBRARIES += referee/libreferee.a
REFEREE_LIBS = referee/libreferee.a $(ANALYSIS_LIBS) $(SODIUM_LIBS) $(UTF8PROC_LIBS) $(EV_LIBS) \
	$(ARCHIVE_LIBS) $(ICU_LIBS) $(MD4C_LIBS) $(MICROHTTPD_LIBS)
referee_libreferee_a_SOURCES =

bin_PROGRAMS += bin/flip7
bin_flip7_LDADD = $(REFEREE_LIBS)
bin_flip7_SOURCES = referee/cli/command.c referee/cli/command.h referee/cli/main.c

include referee/base/local.mk
include referee/settings/local.mk
include referee/stats/local.mk
include referee/process/local.mk
include referee/sandbox/local.mk
include referee/intake/local.mk
include referee/roster/local.mk
include referee/results/local.mk
include referee/standings/local.mk
include referee/narrate/local.mk
include referee/knockout/local.mk
include referee/worker/local.mk
include referee/tournament/local.mk
include referee/compare/local.mk
include referee/tune/local.mk
include referee/check/local.mk
include referee/teach/local.mk
include referee/pages/local.mk
include referee/starter/local.mk
include referee/http/local.mk
include referee/league/local.mk
include referee/grade/local.mk
