/* How many games a version needs in a league. It is worked out afresh from the version's games each time, so
 * a league that starts again comes to the same answers. */
#ifndef FLIP7_LEAGUE_NEEDS_H
#define FLIP7_LEAGUE_NEEDS_H

#include <stdbool.h>
#include <stdint.h>

/* A margin from fewer games than this is itself too uncertain to stop on. */
enum { FEWEST_LEAGUE_GAMES = 100 };

typedef struct {
    double margin; /* In Elo. */
    int seats;
} LeagueGoal;

/* What the ratings say of one version. Zero is one that has not played. */
typedef struct {
    int64_t games, wins;
    int64_t faults;  /* Games in which it timed out, crashed or gave an invalid answer, */
    int64_t retired; /* and those that it forfeited for having done so too often. */
    double seconds;  /* Of thought. */
    double margin;   /* May be infinite. */
} Evidence;

/* How many games it should have before it is judged again. If that is no more than it has, it is rated. */
int64_t league_games_wanted(LeagueGoal goal, const Evidence *evidence);

static inline bool league_is_rated(LeagueGoal goal, const Evidence *evidence) {
    return league_games_wanted(goal, evidence) <= evidence->games;
}

/* Whether it has played enough games without a fault for its next one to be a surprise. */
static inline bool league_has_clean_record(const Evidence *evidence) {
    return evidence->games >= FEWEST_LEAGUE_GAMES && evidence->faults + evidence->retired == 0;
}

/* The margin of an average bot after so many games, by wins alone. */
double league_plain_margin(int seats, double games);

/* The time that its games have taken, counting a new start after each fault. */
double league_seconds_spent(const Evidence *evidence);

/* Whether that is all that one version may take. */
bool league_has_had_its_time(LeagueGoal goal, const Evidence *evidence);

#endif
