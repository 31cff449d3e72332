/* From tallies to ranked rows. This file, run_tally.c and stats/ use no file, process or terminal, so a
 * browser runs them too. */
#ifndef FLIP7_STANDINGS_RANKING_H
#define FLIP7_STANDINGS_RANKING_H

#include "referee/standings/run_tally.h"
#include "referee/stats/ratings.h"

enum { NO_ROW = -1, AVERAGE_ELO = 1500 };

typedef struct {
    char *name;         /* With "@" and the start of the version, where the entrant has several. */
    char *entrant_name; /* Without. Both are under the alias. */
    char *real_name;    /* The entrant's own. */
    const Bot *bot;     /* As a results file has it. One that is only expected has no version. */
    int version_number, version_count; /* From 1, in the order in which they were first entered. */
    const char *first_played;          /* ISO 8601. */
    bool is_latest;
    bool is_hidden; /* It counts in the ratings, but is not shown. */

    BotTally tally;
    double elo;               /* NAN for an entrant that is only expected. */
    double elo_low, elo_high; /* The 95% interval; an end that the games do not bound is infinite. */
    double margin; /* A gap's 95% margin is the hypotenuse of its two rows'. Infinite if either end is. */
    double chance_above_next; /* That it is really stronger than the row below; NAN if no games link them. */
    int group;                /* Rows of different groups never met, even through others. */
} Row;

/* Rates the request's bots, whose rows have their tallies. `centre` is the anchor's rating, or the average.
 * The caller frees `ratings`. */
void ranking_rate(Row *rows, RatingRequest request, double centre, Ratings *ratings);

typedef struct {
    int closest_rival; /* The row that the leader is least surely ahead of, or NO_ROW. */
    double
        errors; /* By how many standard errors: 0 if no games link them. From Z_95 on, it is really ahead. */
} Lead;

/* Sorts rated rows, best first and hidden ones last, and finds how sure the gaps are. `place_of` gets each
 * row's new number. */
Lead ranking_sort(Row *rows, int count, const Ratings *ratings, int *place_of);

#endif
