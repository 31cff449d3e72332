/* What the organiser has asked for: league.json, and the command line over it.
 *
 * A league remembers the flags that decide a grade or a link: its deadline, address and points, and the game
 * that it plays. Each holds until it is given again, or its key in league.json is edited. */
#ifndef FLIP7_LEAGUE_CONFIG_H
#define FLIP7_LEAGUE_CONFIG_H

#include "referee/http/listen.h"
#include "referee/league/store/folder.h"
#include "referee/league/store/kept_entry.h"
#include "referee/roster/field.h"
#include "referee/settings/points.h"
#include "referee/settings/settings.h"

enum {
    LEAGUE_GROUPS = TAKES_SEATS | TAKES_RULES | TAKES_WORKERS | TAKES_BOTS | TAKES_ANCHOR | TAKES_JSON |
                    TAKES_CSV | TAKES_TIME
};

typedef struct {
    bool once, no_sandbox;
    double margin;
    ListenOptions port;
    char *url, *import, *title, *points;
    Deadline deadline;

    Settings settings; /* With no seed: each results file gets its own. */
    Field house;       /* Named. */
    PointsScale scale; /* What `points` says. */
    cJSON *flags;      /* Each flag in force, with what league.json said of its key when it was given. */
} LeagueConfig;

extern const Option LEAGUE_OPTIONS[];

/* What was typed, by key: the shared settings, and those of LEAGUE_OPTIONS. */
typedef struct {
    const cJSON *settings, *options;
} LeagueCommandLine;

/* For a league that starts. With no command line it gives the league as it last ran, but for later edits of
 * league.json. Free it even on failure. */
bool config_read(LeagueConfig *config, const LeagueFolder *folder, const LeagueCommandLine *typed,
                 Problem *problem);

/* For one that is running on `present`. */
bool config_read_again(LeagueConfig *config, const LeagueFolder *folder, const LeagueConfig *present,
                       Problem *problem);
bool config_save_flags(const LeagueConfig *config, const LeagueFolder *folder, Problem *problem);
void config_free(LeagueConfig *config);

/* A copy of the settings, for one run of games. Free it even on failure. */
bool config_settings_for_games(const LeagueConfig *config, Settings *settings, Problem *problem);

/* The caller deletes them. */
Terms *config_terms(const LeagueConfig *config);

/* A grading has a house too. Unless it is told otherwise, this bot holds the scale still. */
#define USUAL_ANCHOR "counter"
enum { USUAL_ANCHOR_ELO = 1500 };
bool house_add_bundled(Field *house, const char *name, Problem *problem);
bool house_add_usual(Field *house, Problem *problem);

/* Refuses a mark that is neither a rating nor a house bot. NULL gives an empty scale. Free it even on
 * failure. */
bool house_read_scale(const Field *house, const char *text, PointsScale *scale, Problem *problem);

#endif
