/* Fitting the ratings and writing all that shows them, in a task, so that the games go on meanwhile. The
 * margins come back as soon as they are known, since the next games are chosen by them. */
#ifndef FLIP7_LEAGUE_PUBLISH_PUBLISH_H
#define FLIP7_LEAGUE_PUBLISH_PUBLISH_H

#include "referee/league/state.h"
#include "referee/standings/standings.h"

/* The standings of the versions that play now, under their public names. It tells each bot what they say of
 * it. Free them even on failure. */
bool publish_fit(League *league, Standings *standings, Problem *problem);

/* These three serve as the hooks of standings and pages. */
bool publish_is_current_version(void *league, const char *key, const char *version);
const char *publish_public_name(void *league, const char *key);
bool publish_is_house(void *league, const char *key);

typedef struct {
    bool workers_are_busy; /* Then publishing takes about a tenth of the time. Otherwise they wait for it. */
    bool more_is_coming; /* An entry is on its way to a rating, so one fit can do for several of its steps. */
    bool is_last_chance; /* Otherwise a league that is to go on running tries again after a failure. */
} Bustle;

/* Collects a publication that has ended, and starts one that is due, without waiting. */
bool publish_step(League *league, Bustle bustle, Problem *problem);

/* Whether the pages and the matchmaker know of everything so far. */
bool publish_is_current(const League *league);

#endif
