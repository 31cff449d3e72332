/* Each seat's chance to win at the start of a round, and the ways in which a run may correct it.
 *
 * The chances p are the forecaster's. Most features f of the seats move them as a small change to their
 * logits would: seat i's slope is p_i (f_i - sum of p_j f_j). A few are added as they are, less their mean.
 * Either way the corrected chances still sum to 1. */
#ifndef FLIP7_COMPARE_ROUND_CHANCES_H
#define FLIP7_COMPARE_ROUND_CHANCES_H

#include "engine/game/game.h"

/* Each feature comes for any seat, again for NEW's less OLD's, and again for those two's among a field. */
enum { GROUP_ANY, GROUP_NEW, GROUP_COMPARED, GROUPS };
enum { GROUP_FEATURES = 79, ROUND_FEATURES = GROUPS * GROUP_FEATURES };

typedef struct {
    int seats;
    double chances[MAX_SEATS];
    int count;                                /* Of the features that are not zero for every seat. */
    int features[ROUND_FEATURES];             /* Those, in rising order, */
    double slopes[MAX_SEATS][ROUND_FEATURES]; /* and each seat's slope for each of them. */
} RoundChances;

/* `game` is at the start of a round, or over. `bots` are by seat, numbered as in a comparison. */
void round_chances(const Game *game, const int *bots, bool has_field, RoundChances *out);

static inline int round_feature_count(bool has_field) {
    return (has_field ? GROUPS : GROUP_COMPARED) * GROUP_FEATURES;
}

/* What swapping NEW and OLD multiplies a feature's slopes by. */
static inline double round_feature_swap(int feature) {
    return feature / GROUP_FEATURES == GROUP_NEW ? -1 : 1;
}

#endif
