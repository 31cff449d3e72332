#include "referee/league/publish/publish.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/league/publish/private_pages.h"
#include "referee/league/publish/sheet.h"
#include "referee/league/publish/status.h"
#include "referee/league/store/links.h"
#include "referee/pages/site.h"

#include <math.h>

#define SHORTEST_PAUSE (2 * SECOND)
#define LONGEST_PAUSE (10 * SECOND)
enum { PAUSES_A_PUBLICATION = 9 };

/* What a fit says of one bot, as it is carried out of the task: these, and then its faults by kind. */
enum { GAMES, WINS, SECONDS, MARGIN, FAULTS, FIGURES = FAULTS + FAULT_KINDS };

bool publish_is_current_version(void *league, const char *key, const char *version) {
    const Entrant *entrant = entrants_find(&((League *)league)->entrants, key);
    return entrant && entrant->bot && same_string(entrant->key, key) &&
           (same_string(entrant->bot->bot->version, version));
}

const char *publish_public_name(void *league, const char *key) {
    return entrants_public_name(&((League *)league)->entrants, key);
}

bool publish_is_house(void *league, const char *key) {
    const Entrant *entrant = entrants_find(&((League *)league)->entrants, key);
    return entrant && entrant->is_house;
}

static cJSON *make_news(const League *league, const Standings *standings) {
    cJSON *news = cJSON_CreateObject();
    for (int index = 0; index < standings->count; index++) {
        const Row *row = &standings->rows[index];
        double figures[FIGURES] = {(double)row->tally.games, (double)row->tally.wins,
                                   row->tally.think_us / 1e6, row->margin};
        for (int kind = 0; kind < FAULT_KINDS; kind++)
            figures[FAULTS + kind] = (double)row->tally.faults[kind];
        cJSON *item = cJSON_AddObjectToObject(news, row->real_name);
        json_add_text(item, "version", entrants_find(&league->entrants, row->real_name)->bot->bot->version);
        cJSON_AddItemToObject(item, "figures", cJSON_CreateDoubleArray(figures, FIGURES));
    }
    return news;
}

static double figure(const cJSON *item, int index) {
    const cJSON *number = cJSON_GetArrayItem(json_field(item, "figures"), index);
    return cJSON_IsNumber(number) ? number->valuedouble : INFINITY; /* JSON has it as null. */
}

/* Takes one item of the news. False if that bot has been replaced since the fit began. */
static bool inform(League *league, const cJSON *item) {
    if (!publish_is_current_version(league, item->string, json_text(item, "version")))
        return false;
    LeagueBot *bot = entrants_find(&league->entrants, item->string)->bot;
    Evidence evidence = {.games = (int64_t)figure(item, GAMES),
                         .wins = (int64_t)figure(item, WINS),
                         .seconds = figure(item, SECONDS),
                         .margin = figure(item, MARGIN)};
    for (int kind = 0; kind < FAULT_KINDS; kind++) {
        bot->faults[kind] = (int64_t)figure(item, FAULTS + kind);
        *(kind == FAULT_RETIRED ? &evidence.retired : &evidence.faults) += bot->faults[kind];
    }
    matchmaker_inform(&league->matchmaker, &bot->candidate, &evidence);
    return true;
}

bool publish_fit(League *league, Standings *standings, Problem *problem) {
    SCOPED_WORDS playing = {0};
    for (int index = 0; index < league->entrants.count; index++)
        if (league->entrants.at[index]->bot)
            words_add(&playing, league->entrants.at[index]->key);
    entrants_name_all(&league->entrants);
    StandingsRequest request = {.anchor = league->config.settings.anchor,
                                .anchor_is_optional = true,
                                .latest_only = true,
                                .expected = &playing,
                                .is_current = publish_is_current_version,
                                .alias = publish_public_name,
                                .context = league};
    if (!standings_make(standings, &league->history.results, &request, problem))
        return false;
    SCOPED_JSON news = make_news(league, standings);
    for (const cJSON *item = news->child; item; item = item->next)
        inform(league, item);
    return true;
}

/* Records whether a rated entry faults too often, which may put an earlier one back in play. */
static void judge_faults(League *league, const Entrant *entrant) {
    if (!status_awaits_fault_verdict(league, entrant))
        return;
    Problem problem;
    Entry *entry = entrant_entry(entrant, entrant->bot->entry);
    SCOPED char *faults =
        entry->faults ? NULL : status_faults(entrant->bot->faults, entrant->bot->candidate.rated.games);
    if (!entry_note_faults(entry, faults, &problem))
        notice("warning: %s", problem.message);
    if (entrant_playing(entrant) != entry)
        notice("%s: %s gives way to an earlier version, since %s", entrant_name(entrant), entry->file_name,
               faults);
    league->publishing.entrants_changed = true;
}

static bool write_site(const League *league, const Publication *publication, Problem *problem) {
    const char *site = league->folder.site;
    return folder_make(site, problem) && site_write(site, publication, problem) &&
           disk_save_json(path_in(site, "standings.json").text,
                          sheet_public_json(league, publication->standings), SAVE_PUBLIC, problem);
}

static bool write_all(League *league, const Standings *standings, bool *has_more, Problem *problem) {
    Publication publication = {.title = league->config.title,
                               .settings = &league->config.settings,
                               .standings = standings,
                               .statistics = &league->history.cache.statistics,
                               .is_house = publish_is_house,
                               .context = league,
                               .is_live = true};
    for (int index = 0; index < league->entrants.count; index++)
        if (same_string(status_by_verdicts(league, league->entrants.at[index]), "playing"))
            words_add(&publication.being_rated, league->entrants.at[index]->public_name);
    SCOPED_TEXT grades = {0};
    sheet_csv(&grades, league, standings);
    bool ok = sheet_save(league->folder.grades, &grades, false, problem) &&
              write_site(league, &publication, problem) &&
              (!league->config.port.serve || private_pages_write(league, &publication, has_more, problem));
    words_free(&publication.being_rated);
    return ok;
}

static cJSON *publish(void *context, Problem *problem) {
    League *league = context;
    Standings standings;
    bool has_more = false;
    bool ok = publish_fit(league, &standings, problem);
    if (ok)
        task_send_news(make_news(league, &standings));
    ok = ok && write_all(league, &standings, &has_more, problem);
    standings_free(&standings);
    return ok ? cJSON_CreateBool(has_more) : NULL;
}

static void take_result(League *league, const cJSON *has_more) {
    Publishing *publishing = &league->publishing;
    for (int index = 0; index < league->entrants.count; index++)
        league->entrants.at[index]->has_page = league->entrants.at[index]->is_in_publication;
    publishing->links_are_due |= publishing->covers_entrants;
    publishing->has_more_pages = cJSON_IsTrue(has_more);
    publishing->retry_at = 0;
}

static bool collect(League *league, Bustle bustle, Problem *problem) {
    Publishing *publishing = &league->publishing;
    int64_t started = publishing->task.started;
    cJSON *value = NULL;
    TaskState state = TASK_BUSY;
    while ((state = task_poll(&publishing->task, &value, problem)) == TASK_NEWS) {
        for (const cJSON *item = value->child; item; item = item->next)
            if (inform(league, item))
                judge_faults(league, entrants_find(&league->entrants, item->string));
        cJSON_Delete(value);
    }
    if (state == TASK_DONE) {
        take_result(league, value);
        cJSON_Delete(value);
        publishing->ended = now();
        publishing->took = publishing->ended - started;
    }
    if (state != TASK_FAILED)
        return true;
    problem_prefix(problem, "the standings cannot be published: ");
    if (league->config.once || bustle.is_last_chance)
        return false;
    if (!publishing->retry_at)
        notice("warning: %s. It will be tried again", problem->message);
    publishing->retry_at = now() + SHORTEST_PAUSE;
    publishing->entrants_changed = true;
    return true;
}

/* The pauses are in proportion to what a publication takes, so a small league hardly has any. */
static bool is_due(const Publishing *publishing, Bustle bustle) {
    int64_t pause = most_of(SHORTEST_PAUSE, least_of(PAUSES_A_PUBLICATION * publishing->took, LONGEST_PAUSE));
    bool are_games_due = !bustle.workers_are_busy || now() - publishing->ended >= pause;
    bool are_entrants_due = !bustle.more_is_coming || now() - publishing->waiting_since >=
                                                          least_of(2 * publishing->took, LONGEST_PAUSE);
    return now() >= publishing->retry_at &&
           ((publishing->entrants_changed && are_entrants_due) ||
            (publishing->games_changed && are_games_due) ||
            (publishing->has_more_pages && are_games_due && are_entrants_due));
}

bool publish_step(League *league, Bustle bustle, Problem *problem) {
    Publishing *publishing = &league->publishing;
    if (publishing->task.is_running || !publishing->entrants_changed)
        publishing->waiting_since = now();
    if (publishing->task.is_running)
        return collect(league, bustle, problem);
    if (!is_due(publishing, bustle))
        return true;
    if (!history_catch_up(&league->history, problem))
        return false;
    /* A newcomer's number must be the league's, and not the task's. */
    if (publishing->entrants_changed)
        entrants_name_all(&league->entrants);
    for (int index = 0; index < league->entrants.count; index++) {
        Entrant *entrant = league->entrants.at[index];
        entrant->is_in_publication = !entrant->is_house && entrant_takes_part(entrant);
    }
    task_start(&publishing->task, &league->folder, publish, league);
    publishing->covers_entrants = publishing->entrants_changed;
    publishing->entrants_changed = publishing->games_changed = false;
    return true;
}

bool publish_is_current(const League *league) {
    const Publishing *publishing = &league->publishing;
    return !publishing->task.is_running && !publishing->entrants_changed && !publishing->games_changed;
}
