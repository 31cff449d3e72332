KIT = bots/kit/kit.c bots/kit/kit.h

noinst_LIBRARIES += bots/libkit.a
bots_libkit_a_SOURCES = $(KIT)
KIT_LIBS = bots/libkit.a engine/libengine.a $(CJSON_LIBS)

noinst_LIBRARIES += bots/libstrategy.a
bots_libstrategy_a_CFLAGS = $(EXACT_CFLAGS)
bots_libstrategy_a_SOURCES = bots/strategy/strategy.h bots/strategy/random.c bots/strategy/stay_at.c \
	bots/strategy/counter.c bots/strategy/racer.c bots/strategy/yardstick.c
STRATEGY_LIBS = bots/libstrategy.a $(ANALYSIS_LIBS)

pkglibexec_PROGRAMS += libexec/flip7/random libexec/flip7/stay-at
libexec_flip7_random_SOURCES = bots/bundled/random.c
libexec_flip7_random_LDADD = bots/libstrategy.a $(KIT_LIBS)
libexec_flip7_stay_at_SOURCES = bots/bundled/stay_at.c
libexec_flip7_stay_at_LDADD = bots/libstrategy.a $(KIT_LIBS)

pkglibexec_PROGRAMS += libexec/flip7/counter libexec/flip7/racer libexec/flip7/champion
libexec_flip7_counter_SOURCES = bots/bundled/counter.c
libexec_flip7_counter_LDADD = bots/libkit.a $(STRATEGY_LIBS)
libexec_flip7_racer_SOURCES = bots/bundled/racer.c
libexec_flip7_racer_LDADD = bots/libkit.a $(STRATEGY_LIBS)
libexec_flip7_champion_SOURCES = bots/bundled/champion.c
libexec_flip7_champion_LDADD = bots/libkit.a $(ANALYSIS_LIBS)

include bots/course/local.mk
include bots/trainer/local.mk
