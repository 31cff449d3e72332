# Installed where the manual's links point. simulator.py is a link to the Python starter's.
coursedir = $(docdir)/bots/course
dist_course_DATA = \
	bots/course/aiming.py \
	bots/course/counting.py \
	bots/course/endgame.py \
	bots/course/expected.py \
	bots/course/learned.py \
	bots/course/lessons.json \
	bots/course/picking.py \
	bots/course/plumbing.py \
	bots/course/scoreboard.py \
	bots/course/simulator.py \
	bots/course/solver.py \
	bots/course/threshold.py \
	bots/course/timid.py \
	bots/course/train.py \
	bots/course/tuned.py \
	bots/course/weights.json

# Whether each goal in lessons.json lies between the lesson's first file and its answer. It takes minutes.
EXTRA_DIST += tests/bench/course_goals.py
.PHONY: course-goals
course-goals: all
	PYTHONDONTWRITEBYTECODE=1 python3 $(srcdir)/tests/bench/course_goals.py bin/flip7 $(LESSONS)
