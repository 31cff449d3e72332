referee_libreferee_a_SOURCES += \
	referee/grade/copies.c referee/grade/copies.h \
	referee/grade/figure.c referee/grade/figure.h \
	referee/grade/gradebook.c referee/grade/gradebook.h \
	referee/grade/grades.c referee/grade/grades.h \
	referee/grade/grades_print.c referee/grade/grades_print.h \
	referee/grade/grading.c referee/grade/grading.h \
	referee/grade/known_bots.c referee/grade/known_bots.h \
	referee/grade/positions.c referee/grade/positions.h \
	referee/grade/sitting.c referee/grade/sitting.h \
	referee/grade/timetable.c referee/grade/timetable.h

bin_flip7_SOURCES += referee/cli/grade.c

# The course's bots, whose copies `flip7 grade` looks for.
nodist_referee_libreferee_a_SOURCES += generated/course_files.c
CLEANFILES += generated/course_files.c
generated/course_files.c: $(dist_course_DATA) build-aux/embed.sh bots/course/local.mk
	$(AM_V_GEN)$(MKDIR_P) generated && $(EMBED) COURSE_FILES $(srcdir) $(dist_course_DATA) >$@.tmp && mv $@.tmp $@

EXTRA_DIST += tests/grading/class_bench.py tests/grading/copies_study.py tests/grading/margins_study.py
ENTRANTS = 120
.PHONY: bench-grade study-copies study-grade
bench-grade: all
	for rules in classic vengeance; do python3 $(srcdir)/tests/grading/class_bench.py bin/flip7 $(ENTRANTS) $$rules || exit; done
study-copies: all
	for rules in classic vengeance; do python3 $(srcdir)/tests/grading/copies_study.py bin/flip7 $$rules || exit; done
study-grade: all
	python3 $(srcdir)/tests/grading/margins_study.py bin/flip7
