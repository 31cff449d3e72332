UNIT_TESTS += tests/unit/schedule_test
tests_unit_schedule_test_SOURCES = tests/unit/schedule_test.c $(UNIT_MAIN)
tests_unit_schedule_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/dealing_test
tests_unit_dealing_test_SOURCES = tests/unit/dealing_test.c $(UNIT_MAIN)
tests_unit_dealing_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/game_set_test
tests_unit_game_set_test_SOURCES = tests/unit/game_set_test.c $(UNIT_MAIN)
tests_unit_game_set_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

UNIT_TESTS += tests/unit/scheduler_test
tests_unit_scheduler_test_SOURCES = tests/unit/scheduler_test.c $(UNIT_MAIN)
tests_unit_scheduler_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)

check_PROGRAMS += tests/orders/every_order
E2E_TOOLS += tests/orders/every_order$(EXEEXT)
tests_orders_every_order_SOURCES = tests/orders/every_order.c
tests_orders_every_order_LDADD = $(REFEREE_LIBS)

UNIT_TESTS += tests/unit/knockout_test
tests_unit_knockout_test_SOURCES = tests/unit/knockout_test.c $(UNIT_MAIN)
tests_unit_knockout_test_LDADD = $(REFEREE_LIBS) $(CHECK_LIBS)
