/* The search for a bot's best setting. It proposes settings, is told how their matches went, and says which
 * setting is best. It plays nothing itself, and the same calls always give the same answers.
 * docs/methods/tune.md has the method.
 *
 * A resume makes the same calls again, so changing what they yield needs a new SEARCH_VERSION, with the old
 * one kept for the files that it wrote. Version 1 has no scouting, and always varies every number. */
#ifndef FLIP7_TUNE_SEARCH_H
#define FLIP7_TUNE_SEARCH_H

#include "referee/tune/scouting.h"
#include "referee/tune/terrain.h"

enum { SEARCH_VERSION = 2, GENERATION_SIZE = 8, CLOUD_SIZE = 128 };

/* Different settings. They stand in a ring, where each plays the next; but scouting's all play the last. */
typedef struct {
    Setting at[GENERATION_SIZE];
    int count;
    Varying varying;
    int64_t games; /* For all their matches together. */
} Generation;

static inline int generation_matches(const Generation *generation) {
    return generation->count - (generation->count == 2 || generation->varying == VARYING_ONE);
}

/* Whom the setting of that number plays in its match. */
static inline int generation_rival(const Generation *generation, int match) {
    return generation->varying == VARYING_ONE ? generation->count - 1 : (match + 1) % generation->count;
}

typedef struct {
    const Parameters *parameters;
    int version;
    Rng rng;
    Setting *settings; /* The start, and then all that were tried, each once. */
    int setting_count;
    Evidence *evidence;
    int evidence_count;

    Scouting scouting;
    Generation proposed; /* The latest. */
    bool has_differed;   /* Settings have been seen to play differently. */
    int first_new_match; /* The first evidence from that. */

    /* What search_learn made of all those. */
    Surface surface;
    double match_variance;   /* Of the Elo that one game gives, where every number varies. */
    double unit;             /* About the standard error, in Elo, of all the games together. */
    Point best;              /* The surface's highest safe point. */
    Point cloud[CLOUD_SIZE]; /* Drawn at random, the stronger the likelier. */
    Window window;           /* Holds most of the cloud. */
} Search;

/* The parameters must outlive it. */
void search_init(Search *search, const Parameters *parameters, int version, Rng rng);

/* `copy` is overwritten, and has yet to learn. */
void search_copy(Search *copy, const Search *search);
void search_free(Search *search);

/* Call search_learn between two of these. */
Generation search_propose(Search *search);

/* A setting that has once faulted stays faulty. */
void search_note_setting(Search *search, const Setting *setting, Soundness soundness);
bool search_has_faulted(const Search *search, const Setting *setting);
void search_add_match(Search *search, const Evidence *evidence);

/* Takes in what has been noted and added. */
void search_learn(Search *search);

/* It borrows from the search. */
Terrain search_terrain(const Search *search);

/* The places of a parameter that the model speaks for. */
Span search_reach(const Search *search, int at);

Setting search_best_so_far(const Search *search);

/* After search_learn: the setting to recommend. Unless it `must_be_tried`, it may be one that never played.
 */
Setting search_choose(const Search *search, bool must_be_tried);

#endif
