/* All that a running league holds. league.h tells how the parts work together. */
#ifndef FLIP7_LEAGUE_STATE_H
#define FLIP7_LEAGUE_STATE_H

#include "referee/league/store/history.h"
#include "referee/league/intake/inbox.h"
#include "referee/league/rules.h"
#include "referee/league/server/server.h"
#include "referee/roster/prepare.h"

/* A file that the organiser may edit. Its stamps tell when it has changed and then stood still. */
typedef struct {
    uint64_t read, glimpsed;
} Watched;

typedef struct {
    Task task;
    bool members_changed, games_changed; /* Since the last publication began. */
    bool has_more_pages;                 /* It ran out of time for the private pages. */
    bool has_published;
    int64_t ended, took;
    int64_t waiting_since; /* For a change among the members to be published. */
    Words with_pages;      /* The entrants of the last publication, */
    bool links_are_due;    /* who may not all have links yet. */
} Publishing;

typedef struct {
    LeagueFolder folder;
    LeagueCommandLine typed;
    LeagueRules rules;
    char *terms;
    Watched rules_file, class_list_file, links_file;
    int64_t next_reading; /* Of those three. */
    Preparer preparer;
    Server server;

    Members members;
    Inbox inbox;
    LeaguePlayer **players; /* Those that have been replaced stay until the results file is closed. */
    int player_count;
    Matchmaker matchmaker;
    History history;
    Publishing publishing;

    int64_t started;
} League;

#endif
