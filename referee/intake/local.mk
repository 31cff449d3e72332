referee_libreferee_a_SOURCES += \
	referee/intake/entry.c referee/intake/entry.h \
	referee/intake/language.c referee/intake/language.h \
	referee/intake/tidy.c referee/intake/tidy.h \
	referee/intake/unpack.c referee/intake/unpack.h \
	referee/intake/unpack_member.c referee/intake/unpack_member.h
