referee_libreferee_a_SOURCES += \
	referee/intake/bot_folder.c referee/intake/bot_folder.h \
	referee/intake/download.c referee/intake/download.h \
	referee/intake/entry.c referee/intake/entry.h \
	referee/intake/hand_in.c referee/intake/hand_in.h \
	referee/intake/language.c referee/intake/language.h \
	referee/intake/neighbours.c referee/intake/neighbours.h \
	referee/intake/recognise.c referee/intake/recognise.h \
	referee/intake/tidy.c referee/intake/tidy.h \
	referee/intake/unpack.c referee/intake/unpack.h
