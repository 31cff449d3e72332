referee_libreferee_a_SOURCES += \
	referee/knockout/bracket.c referee/knockout/bracket.h \
	referee/knockout/bracket_page.c referee/knockout/bracket_page.h \
	referee/knockout/knockout_run.c referee/knockout/knockout_run.h

bin_flip7_SOURCES += referee/cli/knockout.c
