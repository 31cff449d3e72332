/* Ratings from wins, and how sure they are. docs/methods/ratings.md has the method. */
#ifndef FLIP7_STATS_RATINGS_H
#define FLIP7_STATS_RATINGS_H

#include "referee/stats/strengths.h"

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

enum { NO_ANCHOR = -1 };

typedef struct {
    const CountedPart *parts; /* Oldest first. */
    int part_count;
    int bots;
    int anchor;         /* The centre of the scale; with NO_ANCHOR, the average of the bots that have won. */
    bool subtract_luck; /* Every game must have been counted with its luck. */

    /* By bot, or NULL if all are. Margins are fitted to serve current bots best. */
    const bool *is_current;
    bool current_only; /* Spares the work of finding how sure the others' ratings are. */

    /* By bot, or NULL: how many times the variance of its wins is that of independent games. */
    const double *repetition;
} RatingRequest;

void ratings_fit(Ratings *ratings, const RatingRequest *request);
void ratings_free(Ratings *ratings);

/* By how many standard errors `first` is ahead of `second`. */
double ratings_lead(const Ratings *ratings, int first, int second);

/* The chance that a standard normal value lies below z. */
double normal_below(double z);

#endif
