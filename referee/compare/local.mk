referee_libreferee_a_SOURCES += \
	referee/compare/doubts.c referee/compare/doubts.h \
	referee/compare/request.c referee/compare/request.h \
	referee/compare/round_chances.c referee/compare/round_chances.h \
	referee/compare/round_fit.c referee/compare/round_fit.h \
	referee/compare/round_judge.c referee/compare/round_judge.h \
	referee/schedule/by_round.c referee/schedule/by_round.h \
	referee/schedule/by_round_plan.c referee/schedule/by_round_plan.h \
	referee/standings/comparison.c referee/standings/comparison.h \
	referee/report/verdict.c referee/report/verdict.h

bin_flip7_SOURCES += referee/cli/compare.c
