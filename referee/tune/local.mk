include referee/search/local.mk

referee_libreferee_a_SOURCES += \
	referee/schedule/tuning.c referee/schedule/tuning.h \
	referee/schedule/tuning_series.c referee/schedule/tuning_series.h \
	referee/tune/findings.c referee/tune/findings.h \
	referee/tune/parameters.c referee/tune/parameters.h \
	referee/tune/template.c referee/tune/template.h \
	referee/tune/tuner.c referee/tune/tuner.h

bin_flip7_SOURCES += referee/cli/tune.c
dist_manual_DATA += docs/tune.md

include tests/tuning/local.mk
