referee_libreferee_a_SOURCES += \
	referee/standings/bracket.c referee/standings/bracket.h \
	referee/schedule/keys.c referee/schedule/keys.h \
	referee/schedule/knockout.c referee/schedule/knockout.h \
	referee/schedule/mirror_pairs.c referee/schedule/mirror_pairs.h \
	referee/schedule/round_robin.c referee/schedule/round_robin.h \
	referee/schedule/scheduler.h \
	referee/schedule/seating.c referee/schedule/seating.h \
	referee/schedule/table_cycle.c referee/schedule/table_cycle.h
