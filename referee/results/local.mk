referee_libreferee_a_SOURCES += \
	referee/results/feed.c referee/results/feed.h \
	referee/results/game_line.c referee/results/game_line.h \
	referee/results/game_set.c referee/results/game_set.h \
	referee/results/game_walk.c referee/results/game_walk.h \
	referee/results/header.c referee/results/header.h \
	referee/results/outcome.h \
	referee/results/outcome_queue.c referee/results/outcome_queue.h \
	referee/results/reader.c referee/results/reader.h \
	referee/results/record.c referee/results/record.h \
	referee/results/run_kind.c referee/results/run_kind.h \
	referee/results/shard.h \
	referee/results/stream.c referee/results/stream.h \
	referee/results/writer.c referee/results/writer.h
