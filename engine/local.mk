# The rules and their JSON: all that a C bot needs.
ENGINE_CORE = \
	engine/game/cards.c engine/game/cards.h \
	engine/original/rules.c engine/game/game.h \
	engine/original/player.h \
	engine/original/position.c engine/game/position.h \
	engine/game/rng.h \
	engine/game/messages.c engine/game/messages.h \
	engine/game/parts.c engine/game/parts.h \
	engine/game/put.c engine/game/put.h \
	engine/game/question.h engine/original/question_read.c engine/original/question_scan.c \
	engine/original/question_write.c \
	engine/game/scan.h

noinst_LIBRARIES += engine/libengine.a
engine_libengine_a_SOURCES = $(ENGINE_CORE) engine/embedded.h \
	engine/game/record.c engine/game/record.h \
	engine/game/recorded_game.c engine/game/recorded_game.h
ENGINE_LIBS = engine/libengine.a $(CJSON_LIBS)

include engine/model/local.mk
