referee_libreferee_a_SOURCES += \
	referee/standings/dealt_games.c referee/standings/dealt_games.h \
	referee/standings/identities.c referee/standings/identities.h \
	referee/standings/ranking.c referee/standings/ranking.h \
	referee/standings/result_cache.c referee/standings/result_cache.h \
	referee/standings/result_files.c referee/standings/result_files.h \
	referee/standings/result_set.c referee/standings/result_set.h \
	referee/standings/rows.c referee/standings/rows.h \
	referee/standings/run_tally.c referee/standings/run_tally.h \
	referee/standings/sources.c referee/standings/sources.h \
	referee/standings/standings.c referee/standings/standings.h \
	referee/standings/standings_print.c referee/standings/standings_print.h \
	referee/standings/statistics/game_statistics.c referee/standings/statistics/game_statistics.h \
	referee/standings/statistics/kept_games.c referee/standings/statistics/kept_games.h \
	referee/standings/statistics/row_statistics.c referee/standings/statistics/row_statistics.h \
	referee/standings/warnings.c referee/standings/warnings.h

bin_flip7_SOURCES += referee/cli/standings_command.c
