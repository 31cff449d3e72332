referee_libreferee_a_SOURCES += \
	referee/check/checks.h \
	referee/check/exam.c referee/check/exam.h \
	referee/check/many.c \
	referee/check/protocol.c \
	referee/check/question_file.c referee/check/question_file.h \
	referee/check/questions.c \
	referee/check/samples.c referee/check/samples.h

bin_flip7_SOURCES += referee/cli/check.c
