referee_libreferee_a_SOURCES += \
	referee/compare/by_round.c referee/compare/by_round.h \
	referee/compare/compare_run.c referee/compare/compare_run.h \
	referee/compare/comparison.c referee/compare/comparison.h \
	referee/compare/round_chances.c referee/compare/round_chances.h \
	referee/compare/round_judge.c referee/compare/round_judge.h \
	referee/compare/verdict.c referee/compare/verdict.h

bin_flip7_SOURCES += referee/cli/compare.c
