noinst_LIBRARIES += engine/libanalysis.a
engine_libanalysis_a_SOURCES = \
	engine/analysis/advice.c engine/analysis/advice.h \
	engine/analysis/luck.c engine/analysis/luck.h \
	engine/analysis/model.c engine/analysis/model.h \
	engine/analysis/odds.c engine/analysis/odds.h
ANALYSIS_LIBS = engine/libanalysis.a $(ENGINE_LIBS)
