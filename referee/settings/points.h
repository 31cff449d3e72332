/* A scale of points, as in 1300=50,counter=70,champion=100: each mark is a rating or a house bot. */
#ifndef FLIP7_SETTINGS_POINTS_H
#define FLIP7_SETTINGS_POINTS_H

#include "referee/base/problem.h"

typedef struct {
    char *bot;  /* NULL for a rating. */
    double elo; /* For a bot, NAN until the caller sets it. */
    double points;
} Mark;

typedef struct {
    Mark *marks; /* As they were typed. */
    int count;
} PointsScale;

/* Free the scale even on failure. */
bool points_parse(PointsScale *scale, const char *text, Problem *problem);

/* Linear between the marks, and flat beyond them. Every mark must have its rating. A higher rating never
 * earns less: a mark that is rated above one with more points is passed over. */
double points_for(const PointsScale *scale, double elo);

double points_most(const PointsScale *scale);
void points_free(PointsScale *scale);

#endif
