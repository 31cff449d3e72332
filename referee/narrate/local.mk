referee_libreferee_a_SOURCES += \
	referee/narrate/narrate.c referee/narrate/narrate.h \
	referee/narrate/position.c referee/narrate/position.h \
	referee/narrate/questions.c referee/narrate/questions.h

bin_flip7_SOURCES += referee/cli/replay.c
