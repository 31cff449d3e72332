referee_libreferee_a_SOURCES += \
	referee/worker/bot_health.c referee/worker/bot_health.h \
	referee/worker/capacity.c referee/worker/capacity.h \
	referee/worker/driver.c referee/worker/driver.h \
	referee/worker/lineup.c referee/worker/lineup.h \
	referee/worker/live_bot.c referee/worker/live_bot.h \
	referee/worker/messages.c referee/worker/messages.h \
	referee/worker/pool.c referee/worker/pool.h \
	referee/worker/reply.c referee/worker/reply.h \
	referee/worker/table.c referee/worker/table.h \
	referee/worker/think_times.h \
	referee/worker/worker.c referee/worker/worker.h
