# A fused multiply-add rounds differently, and seeded games must repeat on every processor.
EXACT_CFLAGS = $(AM_CFLAGS) -ffp-contract=off -fno-math-errno -ftree-vectorize

noinst_LIBRARIES += engine/libanalysis.a
engine_libanalysis_a_CFLAGS = $(EXACT_CFLAGS)
engine_libanalysis_a_SOURCES = \
	engine/model/advice.c engine/model/advice.h \
	engine/model/batch.c engine/model/batch.h \
	engine/model/forecast.c engine/model/forecast.h engine/original/forecaster_weights.inc \
	engine/original/forecast_inputs.c engine/original/forecast_inputs.h \
	engine/model/habits.c engine/model/habits.h \
	engine/original/traits.c engine/original/traits.h engine/model/squash.h \
	engine/original/features.c engine/original/features.h engine/original/feature_names.h \
	engine/model/luck.c engine/model/luck.h \
	engine/model/matrix.c engine/model/matrix.h engine/model/matrix_path.inc \
	engine/model/model.c engine/model/model.h engine/original/champion_weights.inc \
	engine/model/network.c engine/model/network.h \
	engine/model/lookahead.c engine/model/lookahead.h
engine_libanalysis_a_SOURCES += \
	engine/original/odds.c engine/original/odds.h \
	engine/original/solo.c engine/original/solo.h \
	engine/original/streak.c engine/original/streak.h
ANALYSIS_LIBS = engine/libanalysis.a $(ENGINE_LIBS)
