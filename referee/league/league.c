#include "referee/league/league.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/interrupt.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/http/web_site.h"
#include "referee/league/games.h"
#include "referee/league/intake/import.h"
#include "referee/league/intake/intake.h"
#include "referee/league/intake/trial.h"
#include "referee/league/organiser.h"
#include "referee/league/publish/publish.h"
#include "referee/league/publish/sheet.h"
#include "referee/roster/secrecy.h"

#include <poll.h>
#include <stdio.h>

#define PAUSE_AFTER_FAILURE (5 * SECOND)
enum { MOST_WORKERS_LOST = 5, BUSY_PAUSE_MS = 10, IDLE_PAUSE_MS = 250 };

static bool check_folder(const League *league, const char *path, Problem *problem) {
    if (path_is_file(path))
        return BAD_INPUT(problem, "%s is a file; name the league's folder", path);
    /* A slip in the name must not give an empty grade sheet. */
    return !league->config.once || league->config.import || path_is_folder(path) ||
           BAD_INPUT(problem, "there is no folder %s; make it, and put the entries in %s/submissions", path,
                     path);
}

static bool check_secret(const Sandbox *sandbox, const char *secret, Problem *problem) {
    SCOPED char *real = path_real(secret);
    const char *shown = sandbox_exposes(sandbox, real);
    for (int index = 0; !shown && index < sandbox->shared.count; index++)
        shown = path_is_within(sandbox->shared.at[index], real) ? sandbox->shared.at[index] : NULL;
    return !shown ||
           BAD_INPUT(problem,
                     "every bot can read %s in the sandbox, and so could read in %s; keep the league "
                     "and what --sandbox-read shows apart",
                     shown, secret);
}

static bool prepare_house(League *league, Problem *problem) {
    const Settings *settings = &league->config.settings;
    if (!preparer_open(&league->preparer, settings, problem))
        return PROBLEM_IN(problem,
                          "a league runs its bots in the sandbox, unless you trust them all and give "
                          "--no-sandbox. ");
    SCOPED_WORDS secrets = {0};
    league_folder_secrets(&league->folder, &secrets);
    words_add(&secrets, league->folder.kept);
    if (league->config.port.tls_key)
        words_adopt(&secrets, path_real(league->config.port.tls_key));
    bool ok = true;
    for (int index = 0; ok && settings->sandbox && index < secrets.count; index++)
        ok = check_secret(&league->preparer.sandbox, secrets.at[index], problem);
    Field *house = &league->config.house;
    for (int bot = 0; ok && bot < house->count; bot++)
        ok = preparer_prepare(&league->preparer, &house->at[bot], problem) ||
             PROBLEM_IN(problem, "the house bot %s cannot start: ", house->at[bot].name);
    ok = ok &&
         (!settings->sandbox || secrecy_check(&league->preparer.sandbox, house, &secrets, NULL, problem));
    return ok;
}

/* The server is forked before any seed is in memory. */
static bool open_league(League *league, Problem *problem) {
    const LeagueFolder *folder = &league->folder;
    const LeagueConfig *config = &league->config;
    league->terms = config_terms(config);
    trials_recover(league);
    return (!config->port.serve ||
            server_start(&league->server, folder, &config->port, config->settings.sandbox, problem)) &&
           prepare_house(league, problem) && history_mend(folder, problem) &&
           organiser_gather(league, problem) &&
           history_load(&league->history, folder, &config->settings, problem) &&
           config_save_flags(config, folder, problem);
}

static void announce(League *league) {
    const LeagueConfig *config = &league->config;
    const char *address = league->server.address;
    if (address) {
        server_open(&league->server);
        if (!config->settings.json && !config->settings.csv)
            printf("Serving the standings at %s\n", address);
        fflush(stdout);
        if (config->url)
            notice("each entrant's private link is in %s", league->folder.links);
        else
            notice("each entrant's private link is this address followed by their path in %s; with --url, "
                   "that file has whole links",
                   league->folder.links);
        if (!web_site_is_built())
            notice("entrants cannot play or write a bot in their browser, since " WEB_SITE_IS_MISSING);
        if (!config->settings.sandbox)
            notice("warning: with --no-sandbox, uploads are refused");
    } else if (!config->once) {
        notice("the standings are kept in %s/index.html; add --serve 8080 to serve them and take uploads",
               league->folder.site);
    }
    if (config->deadline.at)
        notice("the deadline is %s", date_text(config->deadline.at).text);
}

/* All that a league does besides playing, a little at a time. It never waits. */
static bool upkeep(League *league, bool workers_are_busy, Problem *problem) {
    bool has_upload = false;
    if (!server_poll(&league->server, &has_upload, problem))
        return false;
    organiser_step(league);
    league->publishing.entrants_changed |=
        inbox_look(&league->inbox, &league->folder, &league->entrants, has_upload);
    intake_step(league);
    if (league->publishing.entrants_changed)
        games_seat_entrants(league);
    league->may_have_trials |= has_upload;
    trials_step(league);
    bool more_is_coming = !intake_is_quiet(league) || matchmaker_wants_games(&league->matchmaker);
    return publish_step(league, (Bustle){workers_are_busy, more_is_coming, false}, problem);
}

/* Until there may be something to do. */
static void pause_league(const League *league) {
    bool is_busy = (!publish_is_current(league) && !league->publishing.retry_at) || !intake_is_quiet(league);
    struct pollfd uploads = {.fd = league->server.address ? league->server.guard.reports : -1,
                             .events = POLLIN};
    poll(&uploads, 1, is_busy ? BUSY_PAUSE_MS : IDLE_PAUSE_MS);
}

static bool publish_and_wait(League *league, Problem *problem) {
    while (publish_step(league, (Bustle){.is_last_chance = true}, problem)) {
        if (publish_is_current(league))
            return organiser_write_links(league, problem);
        games_seat_entrants(league);
        poll(NULL, 0, BUSY_PAUSE_MS / 2);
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

/* A league that nobody is watching outlasts a failure of its machine, such as a full disk. */
static bool recover(League *league, Problem *problem) {
    if (league->config.once || problem->status != EXIT_HOST || interrupt_signal())
        return false;
    notice("warning: %s. No finished game is lost, and play will be tried again", problem->message);
    /* Games that were counted may not have reached the disk. */
    for (int index = 0; index < league->bot_count; index++)
        league->bots[index]->candidate.so_far = league->bots[index]->candidate.rated;
    league->publishing.games_changed = true;
    history_free(&league->history);
    return history_mend(&league->folder, problem) &&
           history_load(&league->history, &league->folder, &league->config.settings, problem);
}

static bool carry_on(League *league, Problem *problem) {
    int workers_lost = 0;
    int64_t play_at = 0;
    bool was_resting = false;
    while (!league_is_out_of_time(league)) {
        if (!upkeep(league, false, problem))
            return false;
        bool wants_games = matchmaker_wants_games(&league->matchmaker);
        if (wants_games && now() >= play_at) {
            PlayEnd end = games_play(league, upkeep, problem);
            workers_lost = end == PLAY_LOST_A_WORKER ? workers_lost + 1 : 0;
            bool has_failed = end == PLAY_FAILED || workers_lost >= MOST_WORKERS_LOST;
            if (has_failed && !recover(league, problem))
                return false;
            if (workers_lost && !has_failed)
                notice("warning: a worker died. No finished game is lost, and play goes on");
            play_at = has_failed ? now() + PAUSE_AFTER_FAILURE : 0;
            was_resting = false;
            continue;
        }
        bool is_resting = !wants_games && intake_is_quiet(league) && publish_is_current(league);
        if (is_resting && league->config.once)
            break;
        if (is_resting && !was_resting)
            announce_rest(league);
        was_resting |= is_resting;
        pause_league(league);
    }
    return true;
}

static bool print_grades(League *league, Problem *problem) {
    Standings standings;
    bool ok = publish_fit(league, &standings, problem);
    if (ok)
        sheet_print(league, &standings);
    standings_free(&standings);
    return ok && intake_check_complete(league, problem);
}

void league_close(League *league) {
    server_stop(&league->server);
    task_end(&league->publishing.task);
    for (int index = 0; index < TRIALS_AT_ONCE; index++)
        task_end(&league->trials[index].task);
    entrants_free(&league->entrants);
    games_free(league);
    history_free(&league->history);
    preparer_close(&league->preparer);
    inbox_free(&league->inbox);
    cJSON_Delete(league->terms);
    config_free(&league->config);
    league_folder_free(&league->folder);
}

static bool run_claimed(League *league, Problem *problem) {
    /* The pages come before the links to them, and both before the first client. */
    if (!open_league(league, problem) || !publish_and_wait(league, problem))
        return false;
    announce(league);
    return carry_on(league, problem) && publish_and_wait(league, problem) && print_grades(league, problem);
}

static bool asks_only_to_import(LeagueCommandLine typed) {
    return json_field(typed.options, "import") && cJSON_GetArraySize(typed.settings) == 0 &&
           cJSON_GetArraySize(typed.options) == 1 + (json_field(typed.options, "once") != NULL);
}

bool league_run(const char *path, LeagueCommandLine typed, Problem *problem) {
    League league = {.started = now()};
    LeagueFolder *folder = &league.folder;
    league_folder_find(folder, path);
    league.config_file.read = league.config_file.glimpsed = disk_stamp(folder->config);
    bool ok = config_read(&league.config, folder, &typed, problem) && check_folder(&league, path, problem);
    bool is_claimed = ok && league_folder_claim(folder, problem);
    ok = (is_claimed || (folder->is_in_use && asks_only_to_import(typed))) &&
         (!league.config.import || import_download(folder, league.config.import, problem));
    if (ok && !is_claimed)
        notice("the league that is running takes them in, and keeps its grade sheet in %s", folder->grades);
    ok = ok && (!is_claimed || run_claimed(&league, problem));
    if (interrupt_signal())
        problem_format(problem, EXIT_SIGNAL_BASE + interrupt_signal(),
                       "interrupted; the same command goes on from here");
    league_close(&league);
    return ok && !interrupt_signal();
}
