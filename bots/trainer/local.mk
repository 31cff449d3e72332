noinst_PROGRAMS += bots/yardstick
bots_yardstick_SOURCES = bots/trainer/yardstick.c
bots_yardstick_LDADD = bots/libkit.a $(STRATEGY_LIBS)
