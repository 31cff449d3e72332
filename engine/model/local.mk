# A fused multiply-add rounds differently, and seeded games must repeat on every processor.
EXACT_CFLAGS = $(AM_CFLAGS) -ffp-contract=off -fno-math-errno -ftree-vectorize

noinst_LIBRARIES += engine/libanalysis.a
engine_libanalysis_a_CFLAGS = $(EXACT_CFLAGS)
engine_libanalysis_a_SOURCES = \
	engine/model/advice.c engine/model/advice.h \
	engine/model/batch.c engine/model/batch.h \
	engine/model/forecast.c engine/model/forecast.h engine/model/forecaster_weights.inc \
	engine/model/forecast_inputs.c engine/model/forecast_inputs.h \
	engine/model/habits.c engine/model/habits.h \
	engine/model/traits.c engine/model/traits.h engine/model/squash.h \
	engine/model/features.c engine/model/features.h engine/model/feature_names.h \
	engine/model/luck.c engine/model/luck.h \
	engine/model/matrix.c engine/model/matrix.h engine/model/matrix_path.inc \
	engine/model/model.c engine/model/model.h engine/model/champion_weights.inc \
	engine/model/network.c engine/model/network.h \
	engine/model/search.c engine/model/search.h
engine_libanalysis_a_SOURCES += \
	engine/odds/odds.c engine/odds/odds.h \
	engine/odds/solo.c engine/odds/solo.h \
	engine/odds/streak.c engine/odds/streak.h
ANALYSIS_LIBS = engine/libanalysis.a $(ENGINE_LIBS)
