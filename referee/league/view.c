#include "referee/league/view.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/league/intake/examine.h"
#include "referee/league/league.h"
#include "referee/league/organiser.h"
#include "referee/league/publish/publish.h"
#include "referee/league/publish/status.h"
#include "referee/league/store/names.h"

static bool read_groups(const Settings *from, unsigned groups, Settings *settings, Problem *problem) {
    SCOPED_JSON values = settings_in_groups(from, groups);
    return options_read(SETTINGS, values, ".", settings, problem);
}

/* A house bot is not built for a view, so its version is the one that played last. */
static void find_house_versions(League *league) {
    const ResultSet *results = &league->history.results;
    for (int run = results->run_count - 1; run >= 0; run--) {
        const Field *field = &result_set_header(results, run)->field;
        for (int index = 0; index < league->config.house.count; index++) {
            Bot *house = &league->config.house.at[index];
            int found = house->version ? -1 : field_find(field, house->name);
            if (found >= 0)
                house->version = copy_string(field->at[found].version);
        }
    }
}

/* Copying a league changes every stamp. Only a running league takes an entry in again, so a view compares
 * bytes. */
static void recognise_copies(const Entrant *entrant) {
    for (int index = 0; index < entrant->source_count; index++) {
        const EntrySource *source = &entrant->sources[index];
        Taken *taken = entrant_taken(entrant, source->place);
        SCOPED char *digest = taken && taken->as_it_lay && !source_is_taken(entrant, source)
                                  ? hand_in_digest(&source->files)
                                  : NULL;
        if (digest && same_string(digest, taken->as_it_lay))
            replace_string(&taken->stamp, source->stamp);
    }
}

bool league_view_open(LeagueView *view, const char *path, Problem *problem) {
    *view = (LeagueView){.league = {.is_a_view = true, .inbox.is_silent = true}};
    League *league = &view->league;
    league_folder_find(&league->folder, path);
    if (!config_read(&league->config, &league->folder, NULL, problem) || !organiser_gather(league, problem) ||
        !history_load(&league->history, &league->folder, NULL, problem))
        return false;
    for (int index = 0; index < league->entrants.count; index++)
        recognise_copies(league->entrants.at[index]);
    const ResultSet *results = &league->history.results;
    Settings *settings = &league->config.settings;
    if (results->run_count &&
        !read_groups(&result_set_header(results, 0)->settings, SHAPES_GAME, settings, problem))
        return false;
    league->matchmaker.goal.seats = (int)settings->seats;
    find_house_versions(league);
    bool ok = publish_fit(league, &view->standings, problem);
    for (int index = 0; index < league->config.house.count; index++)
        replace_string(&league->config.house.at[index].version, NULL);
    return ok;
}

void league_view_close(LeagueView *view) {
    if (view->next)
        league_view_close(view->next);
    free(view->next);
    particulars_free(&view->particulars);
    standings_free(&view->standings);
    if (view->league.is_a_view)
        league_close(&view->league);
    *view = (LeagueView){0};
}

void league_view_bot(const Entrant *entrant, const char *name, Bot *bot) {
    const Entry *entry = entrant_entry(entrant, entrant->bot->entry);
    examined_bot(bot, entry->folder, name, entry->version);
}

bool league_view_settings(const LeagueView *view, Settings *settings, Words *secrets, Problem *problem) {
    league_folder_secrets(&view->league.folder, secrets);
    return read_groups(&view->league.config.settings, SHAPES_GAME | TAKES_BOTS, settings, problem);
}

static bool add_finalists(const LeagueView *view, int top, Field *field, Problem *problem) {
    for (int row = 0, added = 0; row < view->standings.count; row++) {
        const Entrant *entrant = entrants_find(&view->league.entrants, view->standings.rows[row].real_name);
        bool has_played = view->standings.rows[row].tally.games > 0;
        if (!entrant->is_house && !same_string(status_on_sheet(&view->league, entrant), "rated"))
            notice("warning: %s is still being rated, %s", entrant->public_name,
                   has_played ? "so their place may yet change"
                              : "and is left out for having played no game");
        if (entrant->is_house || !has_played || (top && added++ >= top))
            continue;
        Bot *bot = field_add(field, problem);
        if (!bot)
            return false;
        league_view_bot(entrant, entrant->public_name, bot);
    }
    return true;
}

bool league_finalists(const char *path, int top, Field *field, Settings *settings, Words *secrets,
                      Problem *problem) {
    LeagueView view;
    bool ok = league_view_open(&view, path, problem) &&
              league_view_settings(&view, settings, secrets, problem) &&
              add_finalists(&view, top, field, problem);
    league_view_close(&view);
    return ok;
}

/* By any name that the organiser has seen for them. */
static const Entrant *find_shown(const Entrants *entrants, const char *shown) {
    for (int index = 0; index < entrants->count; index++) {
        Entrant *entrant = entrants->at[index];
        if (same_name(entrant->sheet_name, shown) || same_string(entrant->public_name, shown) ||
            same_string(entrant_id(entrant), shown))
            return entrant_as_joined(entrant);
    }
    return entrants_find(entrants, shown);
}

bool league_view_is_current(void *context, const char *key, const char *version) {
    const LeagueView *view = context;
    int row = standings_find(&view->standings, key);
    return row != NO_ROW && row < view->standings.count &&
           same_string(view->standings.rows[row].bot->version, version);
}

/* The first league that knows the bot, or else the last. */
static League *league_of(LeagueView *view, const char *key) {
    while (view->next && !entrants_find(&view->league.entrants, key))
        view = view->next;
    return &view->league;
}

static const char *public_name(void *view, const char *key) {
    return publish_public_name(league_of(view, key), key);
}

static bool is_house(void *view, const char *key) {
    return publish_is_house(league_of(view, key), key);
}

static void add_author(LeagueView *view, ReportRequest *request) {
    const Entrant *entrant =
        request->bot && !request->author ? find_shown(&view->league.entrants, request->bot) : NULL;
    if (!entrant || entrant->is_house)
        return;
    view->particulars = particulars_gather(&view->league, entrant);
    request->author = entrant_takes_part(entrant) ? &view->particulars.author : NULL;
    request->bot = entrant->key;
}

bool league_view_open_all(LeagueView *view, const Words *paths, Problem *problem) {
    LeagueView *last = NULL;
    for (int index = 0; index < paths->count; index++) {
        if (!league_has_run(paths->at[index]))
            continue;
        last = last ? last->next = allocate(1, sizeof *last) : view;
        if (!league_view_open(last, paths->at[index], problem))
            return false;
    }
    return true;
}

bool league_view_has_left(void *context, const char *key) {
    bool is_known = false;
    for (const LeagueView *view = context; view && view->league.is_a_view; view = view->next) {
        const Entrant *entrant = entrants_find(&view->league.entrants, key);
        if (entrant && entrant_takes_part(entrant))
            return false;
        is_known |= entrant != NULL;
    }
    return is_known;
}

bool league_view_for_report(LeagueView *view, ReportRequest *request, Problem *problem) {
    if (!league_view_open_all(view, request->paths, problem))
        return false;
    if (!view->league.is_a_view)
        return true;
    request->alias = public_name;
    request->is_house = is_house;
    request->is_current = request->paths->count == 1 ? league_view_is_current : NULL;
    request->has_left = league_view_has_left;
    request->context = view;
    for (; view; view = view->next)
        add_author(view, request);
    return true;
}
