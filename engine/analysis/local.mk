# A fused multiply-add rounds differently, and seeded games must repeat on every processor.
EXACT_CFLAGS = $(AM_CFLAGS) -ffp-contract=off -fno-math-errno -ftree-vectorize

noinst_LIBRARIES += engine/libanalysis.a
engine_libanalysis_a_CFLAGS = $(EXACT_CFLAGS)
engine_libanalysis_a_SOURCES = \
	engine/analysis/advice.c engine/analysis/advice.h \
	engine/analysis/batch.c engine/analysis/batch.h \
	engine/analysis/forecast.c engine/analysis/forecast.h engine/analysis/forecaster_weights.inc \
	engine/analysis/inputs.c engine/analysis/inputs.h \
	engine/analysis/luck.c engine/analysis/luck.h \
	engine/analysis/matrix.c engine/analysis/matrix.h engine/analysis/matrix_path.inc \
	engine/analysis/model.c engine/analysis/model.h engine/analysis/champion_weights.inc \
	engine/analysis/network.c engine/analysis/network.h \
	engine/analysis/odds.c engine/analysis/odds.h \
	engine/analysis/search.c engine/analysis/search.h \
	engine/analysis/solo.c engine/analysis/solo.h \
	engine/analysis/streak.c engine/analysis/streak.h
ANALYSIS_LIBS = engine/libanalysis.a $(ENGINE_LIBS)
