# play, advise and review.
referee_libreferee_a_SOURCES += \
	referee/teach/advice_print.c referee/teach/advice_print.h \
	referee/teach/bot_review.c referee/teach/bot_review.h \
	referee/teach/habit.c referee/teach/habit.h \
	referee/teach/keyboard.c referee/teach/keyboard.h \
	referee/teach/live_game.c referee/teach/live_game.h \
	referee/teach/person.c referee/teach/person.h \
	referee/teach/review.c referee/teach/review.h \
	referee/teach/review_print.c \
	referee/teach/table_view.c referee/teach/table_view.h \
	referee/teach/typed_cards.c referee/teach/typed_cards.h \
	referee/teach/typed_position.c referee/teach/typed_position.h

bin_flip7_SOURCES += referee/cli/advise.c referee/cli/play.c referee/cli/review.c
