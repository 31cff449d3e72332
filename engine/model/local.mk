# A fused multiply-add rounds differently, and seeded games must repeat on every processor.
EXACT_CFLAGS = $(AM_CFLAGS) -ffp-contract=off -fno-math-errno -ftree-vectorize

noinst_LIBRARIES += engine/libanalysis.a
engine_libanalysis_a_CFLAGS = $(EXACT_CFLAGS)
engine_libanalysis_a_SOURCES = \
	engine/model/advice.c engine/model/advice.h \
	engine/model/analysis.c engine/model/analysis.h \
	engine/model/batch.c engine/model/batch.h \
	engine/model/forecast.c engine/model/forecast.h \
	engine/model/game_hash.h \
	engine/model/habits.c engine/model/habits.h \
	engine/model/judge.c engine/model/judge.h \
	engine/model/lookahead.c engine/model/lookahead.h \
	engine/model/luck.c engine/model/luck.h \
	engine/model/matrix.c engine/model/matrix.h engine/model/matrix_path.inc \
	engine/model/model.c engine/model/model.h \
	engine/model/network.c engine/model/network.h \
	engine/model/race.h engine/model/scoreboard.h engine/model/squash.h \
	engine/model/rollout.c engine/model/rollout.h \
	engine/model/streak.c engine/model/streak.h \
	engine/original/analysis.c \
	engine/original/champion_weights.inc engine/original/forecaster_weights.inc \
	engine/original/duel.c engine/original/duel.h \
	engine/original/features.c engine/original/features.h \
	engine/original/forecast_inputs.c engine/original/forecast_inputs.h \
	engine/original/odds.c engine/original/odds.h \
	engine/original/solo.c engine/original/solo.h \
	engine/original/traits.c engine/original/traits.h \
	engine/vengeance/analysis.c \
	engine/vengeance/champion_weights.inc engine/vengeance/forecaster_weights.inc \
	engine/vengeance/features.c engine/vengeance/features.h \
	engine/vengeance/forecast_inputs.c engine/vengeance/forecast_inputs.h \
	engine/vengeance/prospects.c engine/vengeance/prospects.h \
	engine/vengeance/tactics.c engine/vengeance/tactics.h
ANALYSIS_LIBS = engine/libanalysis.a $(ENGINE_LIBS)
