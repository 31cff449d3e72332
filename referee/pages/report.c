#include "referee/pages/report.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/knockout/bracket_page.h"
#include "referee/pages/data.h"
#include "referee/pages/page.h"
#include "referee/pages/replays.h"
#include "referee/process/failure.h"
#include "referee/process/log.h"

enum { MOST_CHOSEN = 200, MOST_VERDICT_BYTES = 8 << 10 };

/* The referee's verdicts on one version, as a league writes them into its log. The log of any other run holds
 * only what the bot printed, so a private page adds them from the results. */
typedef struct {
    char *version;
    Text lines;
} Verdicts;

typedef struct {
    Bracket bracket;
    KeptGames deciders; /* By match: its game with the highest number so far, or NULL. */
    Problem damage;     /* Its status is 0 if there is none. */
} KnockoutGames;

/* Which sort of page the files call for is known only once all are read. */
typedef struct {
    const ReportRequest *request;
    GameStatistics statistics;
    KeptGames chosen;
    KnockoutGames knockout;
    Verdicts *verdicts;
    int verdict_count;
} Gathering;

static bool is_chosen(const ReportRequest *request, const Reader *reader) {
    bool is_listed = false;
    for (int index = 0; index < request->game_count; index++)
        is_listed |= request->games[index] == reader->outcome.game;
    return is_listed && (!request->run || starts_with(reader->header.run, request->run));
}

/* Which version is meant is known only once all is read. */
static bool may_be_meant(const char *asked, const char *name) {
    return asked && starts_with(asked, name) && (asked[strlen(name)] == '\0' || asked[strlen(name)] == '@');
}

static Text *verdicts_on(Gathering *gathering, const char *version) {
    int index = 0;
    while (index < gathering->verdict_count && !same_string(gathering->verdicts[index].version, version))
        index++;
    if (index == gathering->verdict_count)
        APPEND(gathering->verdicts, gathering->verdict_count, (Verdicts){.version = copy_string(version)});
    return &gathering->verdicts[index].lines;
}

static void note_verdict(Gathering *gathering, const Reader *reader, int seat) {
    const Outcome *outcome = &reader->outcome;
    FOR_EACH (const SeatFault, fault, outcome->faults, outcome->fault_count) {
        if (fault->seat != seat || fault->kind == FAULT_RETIRED)
            continue;
        Text *lines = verdicts_on(gathering, reader->header.field.at[outcome->bots[seat]].version);
        const char *detail = fault->detail ? fault->detail : "";
        if (lines->length < MOST_VERDICT_BYTES)
            text_printf(lines, "flip7: forfeits game %lld (%s): %.*s\n", (long long)outcome->game,
                        fault_name(fault->kind), failure_length_unquoted(detail), detail);
    }
}

static bool knockout_begin(KnockoutGames *knockout, const Header *header) {
    if (!knockout->bracket.matches && bracket_from_header(&knockout->bracket, header, &knockout->damage))
        for (int match = 0; match < knockout->bracket.count; match++)
            kept_games_add(&knockout->deciders, NULL);
    return knockout->damage.status == 0;
}

static void knockout_add(KnockoutGames *knockout, const Reader *reader, KeptGame *game) {
    if (!knockout_begin(knockout, &reader->header))
        return;
    if (!bracket_add(&knockout->bracket, &reader->outcome)) {
        problem_format(&knockout->damage, EXIT_USAGE, "line %lld: game %lld does not fit the bracket",
                       (long long)reader->line_number, (long long)game->number);
        return;
    }
    KeptGame **last = &knockout->deciders.at[game->number / knockout->bracket.best_of];
    if (!*last || (*last)->number < game->number)
        kept_game_hold(last, game);
}

static void gather(void *context, const Source *source) {
    Gathering *gathering = context;
    const Reader *reader = &source->reader;
    if (reader->header.kind->is_unrated)
        return;
    KeptGame *game = statistics_add(&gathering->statistics, source);
    if (is_chosen(gathering->request, reader) && gathering->chosen.count <= MOST_CHOSEN)
        kept_games_add(&gathering->chosen, game);
    for (int seat = 0; seat < reader->outcome.seats; seat++) {
        if (!may_be_meant(gathering->request->bot, reader->header.field.at[reader->outcome.bots[seat]].name))
            continue;
        statistics_keep_for_review(&gathering->statistics, game, seat, MOST_REVIEWED);
        note_verdict(gathering, reader, seat);
    }
    if (reader->header.kind == &RUN_KNOCKOUT)
        knockout_add(&gathering->knockout, reader, game);
    kept_game_hold(&game, NULL);
}

static bool check_chosen(const ReportRequest *request, const KeptGames *chosen, Problem *problem) {
    if (chosen->count > MOST_CHOSEN)
        return BAD_INPUT(problem,
                         "--game: that is over %d games, counting each run's; pick one run with --run",
                         MOST_CHOSEN);
    for (int index = 0; index < request->game_count; index++) {
        bool is_found = false;
        for (int each = 0; each < chosen->count; each++)
            is_found |= chosen->at[each]->number == request->games[index];
        if (!is_found)
            return BAD_INPUT(problem, "--game: these results hold no game %lld%s%s; the first game is 0",
                             (long long)request->games[index], request->run ? " of run " : "",
                             request->run ? request->run : "");
    }
    return true;
}

/* In the last run that kept logs of this bot, or NULL. */
static char *find_log(const Standings *standings, int row) {
    const char *name = standings->rows[row].real_name;
    for (int index = standings->run_count - 1; index >= 0; index--) {
        int run = standings->runs[index];
        const Header *header = result_set_header(standings->results, run);
        int place = header_find_bot(header, name, strlen(name));
        if (header->settings.logs && place >= 0 && standings->row_of[run][place] == row)
            return log_path(header->settings.logs, name);
    }
    return NULL;
}

/* A bot that could not start gets a page too, which says why. */
static bool describe_own(cJSON **own, const Publication *publication, Gathering *gathering,
                         Problem *problem) {
    const char *name = gathering->request->bot;
    const Standings *standings = publication->standings;
    Author author = {.name = name};
    int skipped = field_find(&standings->skipped, name);
    author.cause = skipped >= 0 ? standings->skipped.at[skipped].broken : NULL;
    int row = standings_find(standings, name);
    if (!author.cause && !standings_require(standings, name, &row, problem))
        return PROBLEM_IN(problem, "--bot: ");
    if (row >= standings->count)
        return BAD_INPUT(problem, "--bot: --latest hides %s; leave out one of the two", name);
    SCOPED char *log = row == NO_ROW ? NULL : find_log(standings, row);
    if (row != NO_ROW) {
        const Bot *bot = standings->rows[row].bot;
        author.name = bot->name;
        author.alias = standings->rows[row].entrant_name;
        author.version = bot->version;
        author.verdicts = verdicts_on(gathering, bot->version)->at;
        author.log = log;
    }
    *own = own_describe(publication, &author);
    return true;
}

static void write_page(Report *report, const Publication *publication, cJSON *data) {
    SCOPED_TEXT json = {0};
    cJSON_AddItemToObject(data, "table", data_table(publication));
    json_finish_line(&json, data);
    page_write(&report->page, publication_title(publication), false, json.at);
}

static bool publish_standings(Report *report, const ResultSet *results, Gathering *gathering,
                              Problem *problem) {
    const ReportRequest *request = gathering->request;
    StandingsRequest wanted = {.anchor = request->settings->anchor,
                               .latest_only = request->latest_only,
                               .is_current = request->is_current,
                               .has_left = request->has_left,
                               .alias = request->alias,
                               .context = request->context};
    SCOPED_BY(standings_free) Standings standings = {0};
    if (!standings_make(&standings, results, &wanted, problem) ||
        !check_chosen(request, &gathering->chosen, problem))
        return false;
    int run = standings.run_count > 0 ? standings.runs[0] : 0;
    Publication publication = {.title = request->title,
                               .settings = &result_set_header(results, run)->settings,
                               .standings = &standings,
                               .statistics = &gathering->statistics,
                               .chosen = gathering->chosen,
                               .is_house = request->is_house,
                               .context = request->context};
    cJSON *own = request->author ? own_describe(&publication, request->author) : NULL;
    if (!own && request->bot && !describe_own(&own, &publication, gathering, problem))
        return false;
    for (int index = 0; index < standings.warnings.count; index++)
        notice("warning: %s", standings.warnings.at[index]);
    cJSON *data = cJSON_CreateObject();
    if (own)
        cJSON_AddItemToObject(data, "own", own);
    cJSON_AddItemToObject(data, "detail", data_detail(&publication));
    write_page(report, &publication, data);
    report->games = standings.games;
    return true;
}

static bool check_knockout(const ResultSet *results, const ReportRequest *request, Problem *problem) {
    const char *unusable = request->bot                       ? "--bot"
                           : request->latest_only             ? "--latest"
                           : request->settings->anchor.name   ? "--anchor"
                           : request->settings->subtract_luck ? "--subtract-luck"
                                                              : NULL;
    if (results->run_count > 1)
        return BAD_INPUT(problem, "these are %d knockouts, and a page draws one; name only its file",
                         results->run_count);
    return !unusable || BAD_INPUT(problem, "%s does not apply to a knockout, which rates nobody", unusable);
}

static cJSON *describe_knockout(const KnockoutGames *knockout, const Publication *publication,
                                const Field *field) {
    cJSON *data = cJSON_CreateObject();
    cJSON_AddItemToObject(data, "bracket", bracket_for_page(&knockout->bracket, field));
    cJSON *detail = data_detail(publication);
    cJSON_AddItemToObject(data, "detail", detail);
    cJSON *replays = json_field(detail, "replays");
    size_t steps = replay_fair_steps(field->count - 1);
    for (int match = 0; match < knockout->bracket.count; match++)
        if (knockout->deciders.at[match] && knockout->bracket.matches[match].winner != NO_BOT)
            cJSON_AddItemToArray(replays, replay_describe(publication, NULL, knockout->deciders.at[match],
                                                          "Deciding game", steps));
    for (int index = 0; index < publication->chosen.count; index++)
        cJSON_AddItemToArray(
            replays, replay_describe(publication, NULL, publication->chosen.at[index], "Chosen", SIZE_MAX));
    return data;
}

static bool publish_knockout(Report *report, const ResultSet *results, Gathering *gathering,
                             Problem *problem) {
    const ReportRequest *request = gathering->request;
    const Reader *reader = &results->sources[results->runs[0].source]->reader;
    Publication publication = {.title = request->title ? request->title : "Flip 7 knockout",
                               .settings = &reader->header.settings,
                               .results = results,
                               .statistics = &gathering->statistics,
                               .chosen = gathering->chosen};
    KnockoutGames *knockout = &gathering->knockout;
    bool ok = check_knockout(results, request, problem) &&
              check_chosen(request, &publication.chosen, problem) &&
              (knockout_begin(knockout, &reader->header) ||
               BAD_INPUT(problem, "%s: %s", reader->path, knockout->damage.message));
    if (ok)
        write_page(report, &publication, describe_knockout(knockout, &publication, &reader->header.field));
    report->games = results->runs[0].games;
    report->has_show = true;
    return ok;
}

static bool are_all_knockouts(const ResultSet *results) {
    bool all = true;
    for (int run = 0; run < results->run_count; run++)
        all &= result_set_header(results, run)->kind == &RUN_KNOCKOUT;
    return all;
}

bool report_make(Report *report, const ReportRequest *request, Problem *problem) {
    Gathering gathering = {.request = request};
    SCOPED_BY(result_set_free)
    ResultSet results = {
        .subtract_luck = request->settings->subtract_luck, .visit = gather, .context = &gathering};
    *report = (Report){0};
    bool ok = result_set_read_all(&results, request->paths, problem) &&
              (are_all_knockouts(&results) ? publish_knockout(report, &results, &gathering, problem)
                                           : publish_standings(report, &results, &gathering, problem));
    for (int index = 0; index < gathering.verdict_count; index++) {
        free(gathering.verdicts[index].version);
        text_free(&gathering.verdicts[index].lines);
    }
    free(gathering.verdicts);
    bracket_free(&gathering.knockout.bracket);
    kept_games_free(&gathering.knockout.deciders);
    kept_games_free(&gathering.chosen);
    statistics_free(&gathering.statistics);
    return ok;
}
