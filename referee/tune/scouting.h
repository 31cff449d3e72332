/* The first part of a tuning, which narrows a range that is far too wide. The model of strength is smooth, so
 * it cannot see a peak that is narrow beside its window.
 *
 * One setting leads, at first the start. It plays a few deals, always the same ones, against challengers that
 * differ from it in one number: first at each end of the range. If those results lie far apart or show flat
 * ground, further challengers halve the stretches that may hold the peak. The others are given up: those that
 * are far below the best at both ends, and those whose ends played the very same games. At last a challenger
 * that won by far takes the lead, and the other numbers are scouted again from there. */
#ifndef FLIP7_TUNE_SCOUTING_H
#define FLIP7_TUNE_SCOUTING_H

#include "referee/tune/parameters.h"

enum { MOST_PROBES = 64 };

/* About the standard error of a scouting match, in Elo, and a gap that chance does not make. */
enum { SCOUTING_ERROR = 35, FAR_ELO = 150 };

/* How the leader did with one number changed. */
typedef struct {
    double value, place;
    double elo;     /* Beside the leader. NAN until it has played, and -INFINITY after a fault. */
    double outcome; /* Any number that is equal for equal games, and 0 for a leader's own. */
} Probe;

typedef struct {
    Probe probes[MOST_PROBES]; /* In order of place. */
    int count;
    double beyond[2]; /* The shortfall of the ground below and above the probes, which earlier leaders gave
                         up. */
} Line;

typedef struct {
    const Parameters *parameters;
    Setting leader;
    int leads_passed;
    Line lines[MAX_PARAMETERS];
} Scouting;

/* Starts from that leader, in the whole ranges. */
void scouting_start(Scouting *scouting, const Parameters *parameters, const Setting *leader);

/* Writes up to `most` challengers of the leader, and returns how many: 0 once the scouting is over. Each must
 * be told of before the next call. */
int scouting_propose(Scouting *scouting, Setting *challengers, int most);
void scouting_tell(Scouting *scouting, const Setting *challenger, double elo, double outcome);

/* The places of a parameter that have not been given up. */
Span scouting_span(const Scouting *scouting, int at);

/* About how far below the best of its line that place was, in Elo. */
double scouting_shortfall(const Scouting *scouting, int at, double place);

#endif
