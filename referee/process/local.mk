referee_libreferee_a_SOURCES += \
	referee/process/child.c referee/process/child.h \
	referee/process/clock.c referee/process/clock.h \
	referee/process/failure.c referee/process/failure.h \
	referee/process/guard.c referee/process/guard.h \
	referee/process/hidden_files.c referee/process/hidden_files.h \
	referee/process/job.c referee/process/job.h \
	referee/process/limits.c referee/process/limits.h \
	referee/process/log.c referee/process/log.h \
	referee/process/platform.h \
	referee/process/process.c referee/process/process.h \
	referee/process/restraint.c referee/process/restraint.h \
	referee/process/worker_loop.c referee/process/worker_loop.h

if ON_LINUX
referee_libreferee_a_SOURCES += \
	referee/process/linux_files.c referee/process/linux_files.h \
	referee/process/linux_groups.c referee/process/linux_groups.h \
	referee/process/linux_processes.c \
	referee/process/platform_linux.c
else
referee_libreferee_a_SOURCES += referee/process/platform_posix.c
endif
