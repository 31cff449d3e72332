#include "referee/league/league.h"

#include "referee/base/interrupt.h"
#include "referee/base/notice.h"
#include "referee/league/intake/intake.h"
#include "referee/league/opening.h"
#include "referee/league/organiser.h"
#include "referee/league/play.h"
#include "referee/league/publish/publish.h"
#include "referee/league/publish/sheet.h"
#include "referee/league/upkeep.h"

#include <poll.h>

enum { MOST_WORKERS_LOST = 5, PUBLISHING_PAUSE_MS = 5 };

static bool publish_and_wait(League *league, Problem *problem) {
    while (publish_step(league, (Bustle){0}, problem)) {
        if (publish_is_current(league))
            return organiser_write_links(league, problem);
        poll(NULL, 0, PUBLISHING_PAUSE_MS);
    }
    return false;
}

static void announce_rest(const League *league) {
    if (league->matchmaker.count < 2)
        notice("resting until there are two bots to play; put entries in %s", league->folder.submissions);
    else
        notice("all %d bots are rated; resting until an entry in %s changes", league->matchmaker.count,
               league->folder.submissions);
}

static bool carry_on(League *league, Problem *problem) {
    int workers_lost = 0;
    bool was_resting = false;
    while (!upkeep_is_out_of_time(league)) {
        if (!upkeep_step(league, false, problem))
            return false;
        if (matchmaker_wants_games(&league->matchmaker)) {
            PlayEnd end = play_a_file(league, problem);
            workers_lost = end == PLAY_LOST_A_WORKER ? workers_lost + 1 : 0;
            if (end == PLAY_FAILED || workers_lost == MOST_WORKERS_LOST)
                return false;
            if (workers_lost)
                notice("warning: a worker died. No finished game is lost, and play goes on");
            was_resting = false;
            continue;
        }
        bool is_resting = intake_is_quiet(league) && publish_is_current(league);
        if (is_resting && league->rules.once)
            break;
        if (is_resting && !was_resting)
            announce_rest(league);
        was_resting |= is_resting;
        upkeep_pause(league);
    }
    return true;
}

static bool print_grades(League *league, Problem *problem) {
    Standings standings;
    bool ok = table_make(&standings, league, problem);
    if (ok)
        sheet_print(league, &standings);
    standings_free(&standings);
    return ok;
}

bool league_run(const char *path, LeagueCommandLine typed, Problem *problem) {
    League league = {.typed = typed};
    /* The pages come before the links to them, and both before the first client. */
    bool ok = league_open(&league, path, problem) && publish_and_wait(&league, problem);
    if (ok)
        league_announce(&league);
    ok = ok && carry_on(&league, problem) && publish_and_wait(&league, problem) &&
         print_grades(&league, problem);
    if (interrupt_signal())
        problem_format(problem, EXIT_SIGNAL_BASE + interrupt_signal(),
                       "interrupted; the same command goes on from here");
    league_close(&league);
    return ok && !interrupt_signal();
}
