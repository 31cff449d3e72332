referee_libreferee_a_SOURCES += \
	referee/knockout/bracket.c referee/knockout/bracket.h \
	referee/knockout/bracket_print.c referee/knockout/bracket_print.h

bin_flip7_SOURCES += referee/cli/knockout.c
