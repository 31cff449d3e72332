# The rules and their JSON: all that a C bot needs.
ENGINE_CORE = \
	engine/game/cards.h \
	engine/game/edition.c engine/game/edition.h engine/game/editions.c \
	engine/game/game.h \
	engine/game/messages.c engine/game/messages.h \
	engine/game/parts.c engine/game/parts.h \
	engine/game/position.c engine/game/position.h \
	engine/game/put.c engine/game/put.h \
	engine/game/question.c engine/game/question.h engine/game/question_read.c \
	engine/game/rng.h \
	engine/game/round.c engine/game/round.h \
	engine/game/scan.h \
	engine/original/cards.h engine/original/edition.c engine/original/parts.h engine/original/possible.c \
	engine/original/rules.c engine/original/wire.c \
	engine/vengeance/cards.h engine/vengeance/edition.c \
	engine/vengeance/possible.c engine/vengeance/possible.h \
	engine/vengeance/rules.c engine/vengeance/rules.h \
	engine/vengeance/wire.c engine/vengeance/wire.h

noinst_LIBRARIES += engine/libengine.a
engine_libengine_a_SOURCES = $(ENGINE_CORE) engine/embedded.h \
	engine/game/record.c engine/game/record.h \
	engine/game/recorded_game.c engine/game/recorded_game.h \
	engine/game/view.c engine/game/view.h
ENGINE_LIBS = engine/libengine.a $(CJSON_LIBS)

include engine/model/local.mk
