referee_libreferee_a_SOURCES += \
	referee/report/bracket_print.c referee/report/bracket_print.h \
	referee/report/faults.c referee/report/faults.h \
	referee/report/grid.c referee/report/grid.h \
	referee/report/narrate.c referee/report/narrate.h \
	referee/report/position.c referee/report/position.h \
	referee/report/progress.c referee/report/progress.h \
	referee/report/questions.c referee/report/questions.h \
	referee/report/standings_data.c \
	referee/report/standings_print.c referee/report/standings_print.h \
	referee/report/standings_table.c \
	referee/report/units.c referee/report/units.h

bin_flip7_SOURCES += referee/cli/replay.c
