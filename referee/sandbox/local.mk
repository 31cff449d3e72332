referee_libreferee_a_SOURCES += \
	referee/sandbox/sandbox.c referee/sandbox/sandbox.h \
	referee/sandbox/sandbox_trouble.c referee/sandbox/sandbox_trouble.h \
	referee/sandbox/toolchains.c referee/sandbox/toolchains.h
