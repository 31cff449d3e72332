# play, advise and review.
referee_libreferee_a_SOURCES += \
	referee/teach/advice_print.c referee/teach/advice_print.h \
	referee/teach/bot_review.c referee/teach/bot_review.h \
	referee/teach/keyboard.c referee/teach/keyboard.h \
	referee/teach/live_game.c referee/teach/live_game.h \
	referee/teach/person.c referee/teach/person.h \
	referee/teach/review.c referee/teach/review.h \
	referee/teach/rolling.c referee/teach/rolling.h \
	referee/teach/typed.c referee/teach/typed.h

bin_flip7_SOURCES += referee/cli/advise.c referee/cli/play.c referee/cli/review.c
