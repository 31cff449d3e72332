#include "referee/league/needs.h"

#include "referee/stats/ratings.h"

#include <math.h>

/* The limits are multiples of the games that an average bot needs by wins alone, so that a narrower goal
 * raises them all. docs/league.md states them. */
static const double LEAST_PATIENCE = 500;
static const double HOPELESS_AFTER = 4;
static const double LAST_GAME_AFTER = 16;
static const double SECONDS_A_GAME = 0.5;
static const double LEAST_SECONDS = 20;

static const double SECONDS_A_FAULT = 0.5;
static const double MOST_GROWTH = 2; /* Between two fits, since an early margin is a rough guide. */
static const double MOST_SAVED =
    7; /* Subtracting luck seldom spares more, so that many games need no fit first. */
static const double OVERSHOOT = 1.04; /* Falling just short would cost another fit. */
static const double MOST_GAMES = 1e15;
static const double ROUNDING = 0.05; /* So that a margin is within the goal as it is printed, too. */

double league_plain_margin(int seats, double games) {
    return Z_95 * ELO_PER_UNIT * sqrt(seats * seats / (seats - 1.0) / games);
}

double league_seconds_spent(const Evidence *evidence) {
    return evidence->seconds + SECONDS_A_FAULT * (double)evidence->faults;
}

static double usual_games(LeagueGoal goal) {
    return pow(league_plain_margin(goal.seats, 1) / goal.margin, 2);
}

bool league_has_had_its_time(LeagueGoal goal, const Evidence *evidence) {
    return league_seconds_spent(evidence) >= fmax(LEAST_SECONDS, SECONDS_A_GAME * usual_games(goal));
}

/* Games say little about a bot that wins almost none of them, or almost all. */
static bool is_lopsided(int seats, const Evidence *evidence) {
    double share = (double)evidence->wins / (double)evidence->games;
    return share < 0.25 / seats || share > 1 - 0.25 / seats;
}

int64_t league_games_wanted(LeagueGoal goal, const Evidence *evidence) {
    double games = (double)evidence->games;
    double usual = usual_games(goal);
    double patience = fmax(usual, LEAST_PATIENCE);
    if (league_has_had_its_time(goal, evidence))
        return evidence->games;
    double surely_needed = fmin(usual / MOST_SAVED, MOST_GAMES);
    if (games < FEWEST_LEAGUE_GAMES)
        return (int64_t)fmax(FEWEST_LEAGUE_GAMES, surely_needed);
    double aim = fmax(goal.margin - ROUNDING, goal.margin / 2);
    double needed = games * pow(evidence->margin / aim, 2);
    bool is_hopeless = !(needed <= HOPELESS_AFTER * patience) && is_lopsided(goal.seats, evidence);
    double last = is_hopeless ? patience : LAST_GAME_AFTER * patience;
    if (evidence->margin <= aim || games >= last || 2 * evidence->retired >= evidence->games)
        return evidence->games;
    double next = fmin(OVERSHOOT * needed + goal.seats, fmax(MOST_GROWTH * games, surely_needed));
    return (int64_t)ceil(fmin(fmin(next, last), MOST_GAMES));
}
