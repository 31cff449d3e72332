KIT = bots/kit/kit.c bots/kit/kit.h

noinst_LIBRARIES += bots/libkit.a
bots_libkit_a_SOURCES = $(KIT)
KIT_LIBS = bots/libkit.a engine/libengine.a $(CJSON_LIBS)

pkglibexec_PROGRAMS += libexec/flip7/random libexec/flip7/stay-at
libexec_flip7_random_SOURCES = bots/bundled/random.c
libexec_flip7_random_LDADD = $(KIT_LIBS)
libexec_flip7_stay_at_SOURCES = bots/bundled/stay_at.c
libexec_flip7_stay_at_LDADD = $(KIT_LIBS)
