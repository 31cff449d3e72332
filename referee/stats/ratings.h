/* Ratings from wins, and how sure they are. docs/ratings.md has the method. */
#ifndef FLIP7_STATS_RATINGS_H
#define FLIP7_STATS_RATINGS_H

#include "referee/stats/rating.h"
#include "referee/stats/strengths.h"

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
