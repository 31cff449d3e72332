# The rules and their JSON: all that a C bot needs.
ENGINE_CORE = \
	engine/rules/cards.c engine/rules/cards.h \
	engine/rules/game.c engine/rules/game.h \
	engine/rules/player.h \
	engine/rules/position.c engine/rules/position.h \
	engine/rules/rng.h \
	engine/wire/messages.c engine/wire/messages.h \
	engine/wire/parts.c engine/wire/parts.h \
	engine/wire/put.c engine/wire/put.h \
	engine/wire/question.h engine/wire/question_read.c engine/wire/question_scan.c \
	engine/wire/question_write.c \
	engine/wire/scan.h

noinst_LIBRARIES += engine/libengine.a
engine_libengine_a_SOURCES = $(ENGINE_CORE) engine/embedded.h \
	engine/rules/record.c engine/rules/record.h \
	engine/rules/recorded_game.c engine/rules/recorded_game.h
ENGINE_LIBS = engine/libengine.a $(CJSON_LIBS)

include engine/model/local.mk
