/* All that a league holds. league.h tells how the parts work together. */
#ifndef FLIP7_LEAGUE_STATE_H
#define FLIP7_LEAGUE_STATE_H

#include "referee/league/config.h"
#include "referee/league/intake/inbox.h"
#include "referee/league/server/server.h"
#include "referee/league/store/history.h"
#include "referee/roster/prepare.h"

/* A file that the organiser may edit. Its stamps tell when it has changed and then stood still. */
typedef struct {
    uint64_t read, glimpsed;
} Watched;

typedef struct {
    Task task;
    bool entrants_changed, games_changed; /* Since the last publication began. */
    bool has_more_pages;                  /* It ran out of time for the private pages. */
    bool covers_entrants;                 /* The one in hand began after a change among them, */
    bool links_are_due;                   /* so links.csv must follow. */
    int64_t ended, took;
    int64_t retry_at;      /* After one that failed; else 0. */
    int64_t waiting_since; /* For a change among the entrants to be published. */
} Publishing;

enum { TRIALS_AT_ONCE = 2 };

typedef struct {
    Task task;
    const Entrant *entrant;
} Trial;

typedef struct {
    LeagueFolder folder;
    LeagueConfig config;
    bool is_a_view; /* It is only being read, perhaps while it runs elsewhere. */
    Terms *terms;   /* NULL in a view. */
    Watched config_file, class_list_file, assignment_file, links_file;
    int64_t next_reading; /* Of those. */
    double last_reading;  /* In seconds since 1970. */
    Preparer preparer;
    Server server;

    Entrants entrants;
    Inbox inbox;
    LeagueBot **bots; /* Those that have been replaced stay until the results file is closed. */
    int bot_count;
    Matchmaker matchmaker;
    History history;
    Publishing publishing;
    Trial trials[TRIALS_AT_ONCE];
    bool may_have_trials; /* Waiting in work/trials/. */

    int64_t started;
} League;

#endif
