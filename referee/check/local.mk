referee_libreferee_a_SOURCES += \
	referee/check/checks.c referee/check/checks.h \
	referee/check/exam.c referee/check/exam.h \
	referee/check/protocol.c referee/check/protocol.h \
	referee/check/question_file.c referee/check/question_file.h \
	referee/check/samples.c referee/check/samples.h

bin_flip7_SOURCES += referee/cli/check.c
