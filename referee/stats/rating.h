/* What a fit says of each bot. ratings.h makes it. */
#ifndef FLIP7_STATS_RATING_H
#define FLIP7_STATS_RATING_H

#include <stddef.h>

#define ELO_PER_UNIT 173.71779276130073 /* 400 / ln 10 */
#define Z_95 1.959963984540054

typedef struct {
    double elo;    /* Above the centre. */
    double error;  /* The standard error of that; NAN if it was spared. */
    double margin; /* The 95% margin of a gap is the hypotenuse of its two bots'. Rough, if it was spared. */
    int group;     /* The lowest-numbered bot that games link it to. */

    float *point; /* NULL if spared. The distance of two bots' points is the standard error of their gap, */
    double noise; /* but for a variance that each has alone. */
} Rating;

typedef struct {
    int count;
    Rating *of;
    float *points;
    size_t coordinates; /* Of each point. */
} Ratings;

/* The standard error of the gap between two bots that were not spared, in Elo. */
double ratings_gap_error(const Ratings *ratings, int first, int second);

double squared_distance(const float *left, const float *right, size_t count);

#endif
