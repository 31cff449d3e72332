referee_libreferee_a_SOURCES += \
	referee/stats/cholesky.c referee/stats/cholesky.h \
	referee/stats/forfeits.c referee/stats/forfeits.h \
	referee/stats/game_counts.c referee/stats/game_counts.h \
	referee/stats/luck_shift.c referee/stats/luck_shift.h \
	referee/stats/ratings.c referee/stats/ratings.h \
	referee/stats/sequential.c referee/stats/sequential.h \
	referee/stats/skyline.c referee/stats/skyline.h \
	referee/stats/skyline_lanes.inc \
	referee/stats/strengths.c referee/stats/strengths.h
