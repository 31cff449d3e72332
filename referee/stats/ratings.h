/* Ratings from wins alone: a seat wins with a chance in proportion to exp(t), fitted by maximum likelihood
 * under a weak prior. docs/ratings.md has the method. */
#ifndef FLIP7_STATS_RATINGS_H
#define FLIP7_STATS_RATINGS_H

#include "referee/stats/game_counts.h"

#define ELO_PER_UNIT 173.71779276130073 /* 400 / ln 10 */
#define Z_95 1.959963984540054
enum { NO_ANCHOR = -1 };

typedef struct {
    int count;
    double *elo;    /* Above the centre. */
    double *error;  /* The standard error of that. */
    double *factor; /* A row for each bot; the covariance of two is the product of their rows. */
} Ratings;

/* The centre is the `anchor`, or else the average of the bots that have won a game. */
void ratings_fit(Ratings *ratings, const Tables *tables, const int64_t *wins, int bots, int anchor);

/* By how many standard errors `first` is ahead of `second`. */
double ratings_lead(const Ratings *ratings, int first, int second);
void ratings_free(Ratings *ratings);

/* The chance that a standard normal value lies below z. */
double normal_below(double z);

#endif
