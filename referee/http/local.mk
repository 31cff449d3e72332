referee_libreferee_a_SOURCES += \
	referee/http/connections.c referee/http/connections.h \
	referee/http/daemon.c referee/http/daemon.h \
	referee/http/listen.c referee/http/listen.h \
	referee/http/response.c referee/http/response.h \
	referee/http/web_site.c referee/http/web_site.h
bin_flip7_SOURCES += referee/cli/web.c
