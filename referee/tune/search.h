/* The search behind `flip7 tune`. It proposes settings, is told how their matches went, and says which
 * setting is best. It plays nothing itself, and the same calls always give the same answers. docs/tune.md has
 * the method.
 *
 * A resume makes the same calls again, so changing what any file of this folder yields needs a new
 * SEARCH_VERSION, with the old one kept for the files that it wrote. */
#ifndef FLIP7_TUNE_SEARCH_H
#define FLIP7_TUNE_SEARCH_H

#include "engine/game/rng.h"
#include "referee/tune/hazards.h"
#include "referee/tune/surface.h"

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

enum { SEARCH_VERSION = 1 };

void search_init(Search *search, const Parameters *parameters, Rng rng);

/* `copy` is overwritten, and has yet to learn. */
void search_copy(Search *copy, const Search *search);
void search_free(Search *search);

/* Fewer than GENERATION_SIZE only if whole numbers or faults leave no more. */
Generation search_propose(Search *search);

/* How many games the next generation should play in all. */
int64_t search_generation_games(const Search *search);

/* A setting that has once faulted stays faulty. */
void search_note_setting(Search *search, const Setting *setting, Soundness soundness);
void search_add_match(Search *search, const Evidence *evidence);

/* Takes in what has been noted and added. */
void search_learn(Search *search);

Setting search_best_so_far(const Search *search);

/* After search_learn: the setting to recommend. Unless it `must_be_tried`, it may be one that never played.
 */
Setting search_choose(const Search *search, bool must_be_tried);

#endif
