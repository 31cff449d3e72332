/* A league as other commands read it: its present settings, class list and entries. It takes no lock, so the
 * league may be running. */
#ifndef FLIP7_LEAGUE_VIEW_H
#define FLIP7_LEAGUE_VIEW_H

#include "referee/league/publish/private_pages.h"
#include "referee/pages/report.h"

/* `league.config` has the settings, the house bots and the scale of points; `league.entrants` has everybody,
 * with their rows of the class list, and entrants_match finds them in another sheet. Zero is closed. */
typedef struct LeagueView {
    League league;
    Standings standings; /* Of the versions that play, best first. */
    Particulars particulars;
    struct LeagueView *next; /* Of a further league in one report. */
} LeagueView;

/* Close it even if this fails. It must not be moved while it is open. */
bool league_view_open(LeagueView *view, const char *path, Problem *problem);
void league_view_close(LeagueView *view);

/* Fills in a zeroed bot with the version that plays for an entrant who has a `bot`. It is built, but not
 * prepared. */
void league_view_bot(const Entrant *entrant, const char *name, Bot *bot);

/* Reads the league's game, clocks, memory and sandbox over `settings`, and adds to `secrets` what no
 * sandboxed bot may read. */
bool league_view_settings(const LeagueView *view, Settings *settings, Words *secrets, Problem *problem);

/* The same, and it adds the `top` best entrants (0 for all) to the field, best first, under their public
 * names. */
bool league_finalists(const char *path, int top, Field *field, Settings *settings, Words *secrets,
                      Problem *problem);

/* Opens those of the paths that are leagues, in a zeroed view. */
bool league_view_open_all(LeagueView *view, const Words *paths, Problem *problem);

/* Hooks for standings, whose context is the view: whether that version plays now, and whether that entrant
 * has neither a row in the class list nor an entry any more. */
bool league_view_is_current(void *view, const char *key, const char *version);
bool league_view_has_left(void *view, const char *key);

/* Opens the request's leagues in a zeroed view. The request then has their aliases,
 * their present versions, and what they know of the bot whose page is asked for, all borrowed from the view.
 */
bool league_view_for_report(LeagueView *view, ReportRequest *request, Problem *problem);

#endif
