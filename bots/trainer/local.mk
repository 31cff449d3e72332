noinst_PROGRAMS += bots/yardstick
bots_yardstick_SOURCES = bots/trainer/yardstick.c
bots_yardstick_LDADD = bots/libkit.a $(STRATEGY_LIBS)

# Built only for the tests and the targets below.
EXTRA_LIBRARIES = bots/libtrainer.a
CLEANFILES += bots/libtrainer.a
bots_libtrainer_a_CFLAGS = $(EXACT_CFLAGS)
bots_libtrainer_a_SOURCES = \
	bots/trainer/arena.c bots/trainer/arena.h \
	bots/trainer/calibration.c bots/trainer/calibration.h \
	bots/trainer/episode.c bots/trainer/episode.h \
	bots/trainer/learner.c bots/trainer/learner.h \
	bots/trainer/lesson.c bots/trainer/lesson.h \
	bots/trainer/optimizer.c bots/trainer/optimizer.h \
	bots/trainer/style.c bots/trainer/style.h \
	bots/trainer/training.c bots/trainer/training.h \
	bots/trainer/weights.c bots/trainer/weights.h
TRAINER_LIBS = bots/libtrainer.a $(STRATEGY_LIBS)

check_PROGRAMS += bots/train bots/measure
bots_train_SOURCES = bots/trainer/train.c
bots_train_LDADD = $(TRAINER_LIBS)
bots_measure_SOURCES = bots/trainer/measure.c bots/trainer/measure.h \
	bots/trainer/measure_depth.c bots/trainer/measure_exploit.c bots/trainer/measure_luck.c \
	bots/trainer/measure_strength.c
bots_measure_LDADD = $(TRAINER_LIBS)

# The targets below do each of these in turn. Pick one as in: make strength EDITION=vengeance
EDITION = original vengeance

.PHONY: train train-champion train-forecaster strength depth exploit calibration luck solo

# These overwrite the weights in the source tree, once their training has ended well.
train: train-champion train-forecaster
train-champion train-forecaster: bots/train$(EXEEXT)
	for edition in $(EDITION); do \
	    bots/train $$edition $(@:train-%=%) > $@.tmp && \
	    mv $@.tmp '$(srcdir)'/engine/$$edition/$(@:train-%=%)_weights.inc || exit; \
	done

strength depth exploit calibration luck: bots/measure$(EXEEXT)
	for edition in $(EDITION); do bots/measure $@ $$edition || exit; done

solo: bots/measure$(EXEEXT)
	bots/measure solo
