#include "referee/league/intake/trial.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"
#include "referee/intake/unpack.h"
#include "referee/league/intake/examine.h"
#include "referee/league/publish/status.h"
#include "referee/league/store/receipts.h"
#include "referee/standings/standings.h"
#include "referee/tournament/schedule/round_robin.h"
#include "referee/tournament/tournament.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>

#define NAME "your bot"
#define TRIAL_WORK "running.work"
#define PLAYING_TIME (20 * SECOND)
#define LONGEST_TRIAL (180 * SECOND)
enum { GAMES = 1000, BUILD_MS = 90000, NICENESS = 10 };

typedef struct {
    RoundRobin schedule;
    int64_t until;
    char *first_fault;
} Playing;

static void lay_out(Tournament *tournament) {
    RoundRobin *schedule = &((Playing *)tournament->context)->schedule;
    Settings *settings = &tournament->settings;
    SCOPED bool *in_gauntlet = allocate((size_t)tournament->field.count, sizeof *in_gauntlet);
    in_gauntlet[0] = true;
    round_robin_init(schedule, settings->seed, (int)settings->seats, tournament->field.count, in_gauntlet);
    schedule->games = tournament->planned = settings->games = whole_blocks(GAMES, (int)settings->seats);
    schedule->measures_seat_luck = true;
    tournament->scheduler = &schedule->scheduler;
}

static bool on_game(Tournament *tournament, const Reader *reader) {
    Playing *playing = tournament->context;
    const Outcome *outcome = &reader->outcome;
    for (int index = 0; !playing->first_fault && index < outcome->fault_count; index++)
        if (outcome->bots[outcome->faults[index].seat] == 0)
            playing->first_fault = copy_string(outcome->faults[index].detail);
    return true;
}

static bool on_tick(Tournament *tournament) {
    return now() < ((Playing *)tournament->context)->until;
}

static void add_cause(cJSON *outcome, const Row *row, const Playing *playing, const char *bot_folder) {
    SCOPED char *faults = status_faults(row->tally.faults, row->tally.games);
    SCOPED char *first = playing->first_fault ? cause_for_author(playing->first_fault, "", bot_folder) : NULL;
    SCOPED char *cause = faults ? format_string("%s. The first: %s", faults, first ? first : "") : NULL;
    json_add_text(outcome, "cause",
                  row->tally.games ? cause : "it is too slow to finish a game in the time that a trial has");
}

static bool add_rating(cJSON *outcome, const Tournament *tournament, const char *bot_folder,
                       Problem *problem) {
    Standings standings;
    const Anchor *own = &tournament->settings.anchor;
    StandingsRequest request = {.anchor =
                                    own->name ? *own : (Anchor){tournament->field.at[1].name, AVERAGE_ELO}};
    SCOPED char *anchor = format_string("%s=%g", request.anchor.name, request.anchor.elo);
    json_add_text(outcome, "anchor", anchor);
    bool ok = standings_make(&standings, &tournament->results, &request, problem);
    if (ok) {
        const Row *row = &standings.rows[standings_find(&standings, NAME)];
        json_add_text(outcome, "status", row->tally.games ? "rated" : "rejected");
        add_cause(outcome, row, tournament->context, bot_folder);
        json_add_rounded(outcome, "elo", row->tally.games ? row->elo : NAN, 1);
        json_add_rounded(outcome, "margin", row->margin, 1);
        cJSON_AddNumberToObject(outcome, "games", (double)row->tally.games);
    }
    standings_free(&standings);
    return ok;
}

/* The field borrows the house bots, as they were prepared. */
static bool play(cJSON *outcome, const League *league, const Preparer *preparer, const char *folder,
                 const char *version, Problem *problem) {
    const Field *house = &league->config.house;
    Playing playing = {0};
    Tournament tournament = {.kind = &RUN_ROUND_ROBIN,
                             .field = {allocate((size_t)house->count + 1, sizeof(Bot)), house->count + 1},
                             .hides_faults = true,
                             .lay_out = lay_out,
                             .on_game = on_game,
                             .on_tick = on_tick,
                             .context = &playing};
    Bot *bot = tournament.field.at;
    examined_bot(bot, folder, NAME, version);
    for (int index = 0; index < house->count; index++)
        bot[index + 1] = house->at[index];
    bool ok = config_settings_for_games(&league->config, &tournament.settings, problem) &&
              preparer_prepare(preparer, bot, problem);
    tournament.settings.jobs = 1;
    tournament.settings.no_pin = true;
    tournament.settings.out = path_join(folder, "trial.jsonl");
    tournament.results.subtract_luck = true;
    ok = ok && tournament_start(&tournament, problem);
    playing.until = now() + PLAYING_TIME;
    ok = ok && tournament_play(&tournament, problem) && add_rating(outcome, &tournament, bot->dir, problem);
    tournament.field.count = 1;
    tournament_free(&tournament);
    round_robin_free(&playing.schedule);
    free(playing.first_fault);
    return ok;
}

static cJSON *refusal(const char *cause) {
    cJSON *outcome = cJSON_CreateObject();
    json_add_text(outcome, "status", "rejected");
    json_add_text(outcome, "cause", cause);
    return outcome;
}

typedef struct {
    const League *league;
    const char *key;
} TrialErrand;

static cJSON *examine_and_play(const League *league, const char *upload, const char *folder,
                               Problem *problem) {
    Settings settings = league->config.settings;
    Preparer preparer = league->preparer;
    settings.build_ms = least_of(settings.build_ms, BUILD_MS);
    preparer.settings = &settings;
    if (!entry_unpack(upload, path_in(folder, KEPT_ENTRY).text, problem))
        return problem->status == EXIT_HOST ? NULL : refusal(problem->message);
    SCOPED_JSON verdict = examine_entry(folder, NAME, &preparer, problem);
    const char *cause = json_text(verdict, "cause");
    if (verdict && !cause && league->config.house.count == 0)
        cause = "it passed its check, but this league has no house bots to try it against";
    cJSON *outcome = cause ? refusal(cause) : verdict ? cJSON_CreateObject() : NULL;
    if (outcome && !cause &&
        !play(outcome, league, &preparer, folder, json_text(verdict, "version"), problem)) {
        cJSON_Delete(outcome);
        outcome = NULL;
    }
    return outcome;
}

static cJSON *run_trial(void *context, Problem *problem) {
    const TrialErrand *errand = context;
    Path running = own_path(errand->league->folder.trials, errand->key, TRIAL_RUNNING);
    Path work = own_path(errand->league->folder.trials, errand->key, TRIAL_WORK);
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    SCOPED_WORDS names = {0};
    tree_list(&names, running.text);
    const char *file = names.count ? names.at[0] : "bot";
    tree_remove(work.text);
    cJSON *outcome = examine_and_play(errand->league, path_in(running.text, file).text, work.text, problem);
    if (outcome)
        json_add_text(outcome, "file", file);
    return outcome;
}

static void collect(League *league, Trial *trial) {
    if (now() - trial->task.started > LONGEST_TRIAL)
        task_cancel(&trial->task);
    Problem problem;
    cJSON *outcome = NULL;
    TaskState state = task_poll(&trial->task, &outcome, &problem);
    if (state == TASK_BUSY)
        return;
    if (state == TASK_FAILED)
        notice("warning: a trial for %s failed: %s", entrant_name(trial->entrant), problem.message);
    if (state != TASK_DONE)
        outcome = refusal(state == TASK_CANCELLED ? "it took longer to build and check than a trial may"
                                                  : "the league could not finish this trial; try it again");
    Path own = own_path(league->folder.trials, trial->entrant->key, NULL);
    tree_remove(path_in(own.text, TRIAL_WORK).text);
    tree_remove(path_in(own.text, TRIAL_OUTCOME).text);
    disk_save_json(path_in(own.text, TRIAL_OUTCOME).text, outcome, SAVE_PRIVATE, &problem);
    tree_remove(path_in(own.text, TRIAL_RUNNING).text);
    league->may_have_trials = true;
}

static bool is_being_tried(const League *league, const Entrant *entrant) {
    for (int index = 0; index < TRIALS_AT_ONCE; index++)
        if (league->trials[index].task.is_running && league->trials[index].entrant == entrant)
            return true;
    return false;
}

static const Entrant *longest_waiting(const League *league) {
    const Entrant *first = NULL;
    int64_t earliest = INT64_MAX;
    for (int index = 0; index < league->entrants.count; index++) {
        const Entrant *entrant = league->entrants.at[index];
        struct stat status;
        if (stat(own_path(league->folder.trials, entrant->key, TRIAL_WAITING).text, &status) == 0 &&
            tree_modified(&status) < earliest && !is_being_tried(league, entrant)) {
            first = entrant;
            earliest = tree_modified(&status);
        }
    }
    return first;
}

static void start_next(League *league, Trial *trial) {
    trial->entrant = longest_waiting(league);
    league->may_have_trials = trial->entrant != NULL;
    if (!trial->entrant)
        return;
    const char *key = trial->entrant->key;
    Path running = own_path(league->folder.trials, key, TRIAL_RUNNING);
    tree_remove(running.text);
    if (rename(own_path(league->folder.trials, key, TRIAL_WAITING).text, running.text) == 0)
        task_start(&trial->task, &league->folder, run_trial, &(TrialErrand){league, key});
}

void trials_step(League *league) {
    FOR_EACH (Trial, trial, league->trials, TRIALS_AT_ONCE) {
        if (trial->task.is_running)
            collect(league, trial);
        else if (league->may_have_trials && league->config.port.serve && league->config.settings.sandbox)
            start_next(league, trial);
    }
}

void trials_recover(League *league) {
    SCOPED_WORDS names = {0};
    tree_list(&names, league->folder.trials);
    for (int index = 0; index < names.count; index++) {
        Path own = path_in(league->folder.trials, names.at[index]);
        /* This fails where a newer one waits. */
        rename(path_in(own.text, TRIAL_RUNNING).text, path_in(own.text, TRIAL_WAITING).text);
    }
    league->may_have_trials = true;
}
