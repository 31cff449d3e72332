referee_libreferee_a_SOURCES += \
	referee/tournament/catch_up.c referee/tournament/catch_up.h \
	referee/tournament/faults.c referee/tournament/faults.h \
	referee/tournament/progress.c referee/tournament/progress.h \
	referee/tournament/resume.c referee/tournament/resume.h \
	referee/tournament/state_folder.c referee/tournament/state_folder.h \
	referee/tournament/schedule/dealing.c referee/tournament/schedule/dealing.h \
	referee/tournament/schedule/round_robin.c referee/tournament/schedule/round_robin.h \
	referee/tournament/schedule/scheduler.h \
	referee/tournament/schedule/seating.c referee/tournament/schedule/seating.h \
	referee/tournament/tournament.c referee/tournament/tournament.h

bin_flip7_SOURCES += referee/cli/run.c
