referee_libreferee_a_SOURCES += \
	referee/base/cache.c referee/base/cache.h \
	referee/base/csv.c referee/base/csv.h \
	referee/base/dates.c referee/base/dates.h \
	referee/base/digest.c referee/base/digest.h \
	referee/base/disk.c referee/base/disk.h \
	referee/base/encoding.c referee/base/encoding.h \
	referee/base/files.c referee/base/files.h \
	referee/base/grid.c referee/base/grid.h \
	referee/base/interrupt.c referee/base/interrupt.h \
	referee/base/json.c referee/base/json.h \
	referee/base/lines.c referee/base/lines.h \
	referee/base/memory.c referee/base/memory.h \
	referee/base/notice.c referee/base/notice.h \
	referee/base/now.h \
	referee/base/numbers.h \
	referee/base/problem.c referee/base/problem.h \
	referee/base/program.c referee/base/program.h \
	referee/base/quote.c referee/base/quote.h \
	referee/base/terminal.c referee/base/terminal.h \
	referee/base/text.c referee/base/text.h \
	referee/base/tree.c referee/base/tree.h \
	referee/base/unicode.c referee/base/unicode.h \
	referee/base/units.c referee/base/units.h \
	referee/base/words.c referee/base/words.h
