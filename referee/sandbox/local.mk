referee_libreferee_a_SOURCES += \
	referee/sandbox/memory_files.c referee/sandbox/memory_files.h \
	referee/sandbox/sandbox.c referee/sandbox/sandbox.h \
	referee/sandbox/toolchains.c referee/sandbox/toolchains.h
