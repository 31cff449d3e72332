referee_libreferee_a_SOURCES += \
	referee/knockout/bracket.c referee/knockout/bracket.h \
	referee/knockout/bracket_print.c referee/knockout/bracket_print.h \
	referee/knockout/scheduler.c referee/knockout/scheduler.h

bin_flip7_SOURCES += referee/cli/knockout.c
