referee_libreferee_a_SOURCES += \
	referee/stats/cholesky.c referee/stats/cholesky.h \
	referee/stats/envelope.c referee/stats/envelope.h referee/stats/envelope_lanes.inc \
	referee/stats/envelope_roughly.c \
	referee/stats/forfeits.c referee/stats/forfeits.h \
	referee/stats/game_counts.c referee/stats/game_counts.h \
	referee/stats/luck_shift.c referee/stats/luck_shift.h \
	referee/stats/margins.c referee/stats/margins.h \
	referee/stats/rating.c referee/stats/rating.h \
	referee/stats/ratings.c referee/stats/ratings.h \
	referee/stats/sequential.c referee/stats/sequential.h \
	referee/stats/strengths.c referee/stats/strengths.h referee/stats/strengths_gather.c
