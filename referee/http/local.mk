referee_libreferee_a_SOURCES += \
	referee/http/connections.c referee/http/connections.h \
	referee/http/daemon.c referee/http/daemon.h \
	referee/http/listen.c referee/http/listen.h \
	referee/http/response.c referee/http/response.h
