referee_libreferee_a_SOURCES += \
	referee/search/cloud.c referee/search/cloud.h \
	referee/search/hazards.c referee/search/hazards.h \
	referee/search/parameter.c referee/search/parameter.h \
	referee/search/profile.c referee/search/profile.h \
	referee/search/search.c referee/search/search.h \
	referee/search/search_state.c referee/search/search_state.h \
	referee/search/surface.c referee/search/surface.h \
	referee/search/terms.c referee/search/terms.h
