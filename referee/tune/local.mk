referee_libreferee_a_SOURCES += \
	referee/tune/findings.c referee/tune/findings.h \
	referee/tune/hazards.c referee/tune/hazards.h \
	referee/tune/parameters.c referee/tune/parameters.h \
	referee/tune/profile.c referee/tune/profile.h \
	referee/tune/scouting.c referee/tune/scouting.h \
	referee/tune/search.c referee/tune/search.h \
	referee/tune/series.c referee/tune/series.h \
	referee/tune/surface.c referee/tune/surface.h \
	referee/tune/terrain.c referee/tune/terrain.h \
	referee/tune/tune_run.c referee/tune/tune_run.h \
	referee/tune/tuning.c referee/tune/tuning.h

bin_flip7_SOURCES += referee/cli/tune.c

include tests/tuning/local.mk
