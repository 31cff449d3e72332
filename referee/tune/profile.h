/* How strength falls away from a setting as one parameter moves, going by the search's model. */
#ifndef FLIP7_TUNE_PROFILE_H
#define FLIP7_TUNE_PROFILE_H

#include "referee/tune/search.h"

enum { PROFILE_POINTS = 25, NEARLY_AS_GOOD_ELO = 2 };

typedef enum {
    EFFECT_UNCLEAR, /* The games are too few to say. */
    EFFECT_SLIGHT,  /* It hardly matters. */
    EFFECT_PEAK,
    EFFECT_AT_LOW,
    EFFECT_AT_HIGH,
} Effect;

typedef struct {
    double value;
    double elo, error; /* Beside the setting itself. */
    bool may_fault;
} ProfilePoint;

typedef struct {
    ProfilePoint points[PROFILE_POINTS]; /* Evenly, from the low end of the range to the high. */
    double good_low, good_high;          /* The values between these are NEARLY_AS_GOOD_ELO weaker at most. */
    Effect effect;
} Profile;

/* The search must have learned from a match at least. */
Profile profile_of(const Search *search, const Setting *setting, int parameter);

#endif
