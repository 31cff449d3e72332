referee_libreferee_a_SOURCES += \
	referee/tournament/catch_up.c referee/tournament/catch_up.h \
	referee/tournament/resume.c referee/tournament/resume.h \
	referee/tournament/resume_versions.c referee/tournament/resume_versions.h \
	referee/tournament/tournament.c referee/tournament/tournament.h \
	referee/tournament/tournament_play.c

bin_flip7_SOURCES += referee/cli/knockout.c referee/cli/run.c
