referee_libreferee_a_SOURCES += \
	referee/settings/option.c referee/settings/option.h \
	referee/settings/points.c referee/settings/points.h \
	referee/settings/settings.c referee/settings/settings.h \
	referee/settings/typed_json.c referee/settings/typed_json.h
