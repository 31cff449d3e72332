/* Leagues of imaginary bots of known strength, under the real scheduler and the real fit. */
#ifndef FLIP7_TESTS_LEAGUE_SIMULATION_H
#define FLIP7_TESTS_LEAGUE_SIMULATION_H

#include "referee/league/scheduler.h"

enum { MOST_IMAGINED = 400, THIRDS = 3 };

typedef struct {
    Candidate candidate;
    char name[16];
    double elo, seconds_a_game;
    bool is_current;
    double rated_elo;
} ImaginedBot;

/* Zero it and set the matchmaker's first three. */
typedef struct {
    Matchmaker matchmaker;
    ImaginedBot bots[MOST_IMAGINED];
    int count;
    int64_t games;
    int most_joined; /* At one time. */
    struct SimulatedGames *played;
} ImaginedLeague;

/* A bot for the entrant of that number, in place of any that they had. */
ImaginedBot *imagined_submit(ImaginedLeague *league, int entrant, double elo);

/* Plays until the league rests, or has `most_games` in all. Outcomes come late and out of order, and so do
 * fits. */
void imagined_play(ImaginedLeague *league, int64_t most_games);
void imagined_free(ImaginedLeague *league);

typedef struct {
    int entrants, leagues;
    double margin;
    uint64_t seed;
} BiasStudy;

typedef struct {
    /* A rating less the truth, both from the class's average: for its weakest, middle and strongest third. */
    double bias[THIRDS], bias_error[THIRDS];
    double coverage; /* The share of all gaps between two bots that lie within their margin of the truth. */
    double widest;   /* Of the margins. */
    double games;    /* In a league, on average. */
} BiasFindings;

/* Strengths span 300 Elo. Half of the class enters late, and a third resubmits when all are rated. */
BiasFindings study_bias(BiasStudy study);

#endif
