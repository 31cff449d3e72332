/* The suite: pairs of bots that differ in different ways. */
#ifndef FLIP7_TESTS_STUDY_PAIRS_H
#define FLIP7_TESTS_STUDY_PAIRS_H

#include "bots/trainer/style.h"

enum { MOST_PAIR_BOTS = 4 };

typedef struct {
    const char *name;
    int seats;
    Style bots[MOST_PAIR_BOTS]; /* NEW, OLD and the field. */
    int field_count;
    RuleSet rules;
    const Rules *house_rules; /* In place of those, unless NULL. */
    bool new_is_champion;
    bool is_unlike;   /* The two are different bots, and not versions of one. */
    bool is_held_out; /* It had no say in the features, the ridge or the allowances of --by-round. */
    bool is_sequel;   /* Nor had these. */
} Pair;

extern const Pair PAIRS[];
extern const int PAIR_COUNT;

/* NULL if there is none. */
const Pair *pair_named(const char *name);

#endif
