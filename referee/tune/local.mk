referee_libreferee_a_SOURCES += \
	referee/tune/findings.c referee/tune/findings.h \
	referee/tune/parameters.c referee/tune/parameters.h \
	referee/tune/search/cloud.c referee/tune/search/cloud.h \
	referee/tune/search/hazards.c referee/tune/search/hazards.h \
	referee/tune/search/parameter.c referee/tune/search/parameter.h \
	referee/tune/search/profile.c referee/tune/search/profile.h \
	referee/tune/search/search.c referee/tune/search/search.h \
	referee/tune/search/search_state.c referee/tune/search/search_state.h \
	referee/tune/search/surface.c referee/tune/search/surface.h \
	referee/tune/search/terms.c referee/tune/search/terms.h \
	referee/tune/template.c referee/tune/template.h \
	referee/tune/tuner.c referee/tune/tuner.h \
	referee/tune/tuning.c referee/tune/tuning.h \
	referee/tune/tuning_series.c referee/tune/tuning_series.h

bin_flip7_SOURCES += referee/cli/tune.c
dist_manual_DATA += docs/tune.md

include tests/tuning/local.mk
