/* What a search knows. search.h has what to do with one. */
#ifndef FLIP7_TUNE_SEARCH_SEARCH_STATE_H
#define FLIP7_TUNE_SEARCH_SEARCH_STATE_H

#include "engine/game/rng.h"
#include "referee/tune/search/hazards.h"
#include "referee/tune/search/surface.h"

enum { GENERATION_SIZE = 8, CLOUD_SIZE = 128 };

typedef struct {
    Parameters parameters;
    Rng rng;
    Setting *settings; /* The start, and then all that were tried, each once. */
    int setting_count;
    Evidence *evidence;
    int evidence_count;

    /* What search_learn made of those. */
    Surface surface;
    double unit;             /* About the standard error, in Elo, of all the games together. */
    Point best;              /* The surface's highest safe point. */
    Point cloud[CLOUD_SIZE]; /* Drawn at random, the stronger the likelier. */
    Window window;           /* Holds most of the cloud. */
} Search;

/* Different settings, in a ring: each is to play the next. */
typedef struct {
    Setting at[GENERATION_SIZE];
    int count;
} Generation;

bool search_has_faulted(const Search *search, const Setting *setting);

#endif
