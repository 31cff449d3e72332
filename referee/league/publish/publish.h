/* Fitting the ratings and writing all that shows them, in a task, so that the games go on meanwhile. The
 * margins come back as soon as they are known, since the next games are chosen by them. */
#ifndef FLIP7_LEAGUE_PUBLISH_PUBLISH_H
#define FLIP7_LEAGUE_PUBLISH_PUBLISH_H

#include "referee/league/state.h"

typedef struct {
    bool workers_are_busy; /* Then publishing takes about a tenth of the time. Otherwise they wait for it. */
    bool more_is_coming;   /* A submission is on its way to a rating, so one fit can do for several of its
                              steps. */
} Bustle;

/* Collects a publication that has ended, and starts one that is due, without waiting. */
bool publish_step(League *league, Bustle bustle, Problem *problem);

/* Whether the pages and the matchmaker know of everything so far. */
bool publish_is_current(const League *league);

#endif
