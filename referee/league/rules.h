/* What the organiser has asked for: league.json, and the command line over it. */
#ifndef FLIP7_LEAGUE_RULES_H
#define FLIP7_LEAGUE_RULES_H

#include "referee/roster/field.h"
#include "referee/settings/settings.h"

enum {
    LEAGUE_GROUPS = TAKES_SEATS | TAKES_RULES | TAKES_WORKERS | TAKES_BOTS | TAKES_ANCHOR | TAKES_JSON |
                    TAKES_CSV | TAKES_TIME
};

typedef struct {
    bool once, no_sandbox;
    double margin;
    char *serve, *tls_cert, *tls_key, *title;
    bool plain_http;
    double deadline; /* In seconds since 1970; 0 for none. */

    Settings settings; /* With no seed: each results file gets its own. */
    Field house;       /* Named. */
} LeagueRules;

extern const Option LEAGUE_OPTIONS[];

/* What was typed, by key: the shared settings, and those of LEAGUE_OPTIONS. */
typedef struct {
    const cJSON *settings, *options;
} LeagueCommandLine;

/* `path` need not exist. Free the rules even on failure. */
bool league_rules_read(LeagueRules *rules, const char *path, LeagueCommandLine typed, Problem *problem);
void league_rules_free(LeagueRules *rules);

/* A digest of the settings that can decide whether a submission passes. The caller frees it. */
char *league_rules_terms(const LeagueRules *rules);

#endif
