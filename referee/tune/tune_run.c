#include "referee/tune/tune_run.h"

#include "referee/base/digest.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/base/terminal.h"
#include "referee/base/units.h"
#include "referee/roster/prepare.h"
#include "referee/tournament/resume.h"
#include "referee/tune/findings.h"

enum { DEFAULT_GAMES = 10000 };

/* Half of the most, so that the checks' games can be numbered too. */
enum { MOST_GAMES = MAX_GAMES / 2 };

const Option TUNE_OPTIONS[] = {
    {"param", &OPTION_TEXTS, offsetof(TuneRequest, ranges), "NAME=LOW:HIGH",
     .help = "a number to tune, with :int or :log after it if need be; repeatable"},
    {"start", &OPTION_TEXTS, offsetof(TuneRequest, starts), "NAME=VALUE",
     .help = "today's value (the middle of the range); repeatable"},
    {"games", &OPTION_NUMBER, offsetof(TuneRequest, games), "N", "games for the search (10000)", 1,
     MOST_GAMES, 0},
    {"field", &OPTION_TEXTS, offsetof(TuneRequest, field), "BOT",
     .help = "tune against these bots, not against itself; repeatable"},
    {0},
};

/* What a results file keeps of a request, beside the shared settings. */
static const Option STORED[] = {
    {"bot", &OPTION_TEXT, .offset = offsetof(TuneRequest, command)},
    {"folder", &OPTION_TEXT, .offset = offsetof(TuneRequest, folder)},
    {"param", &OPTION_TEXTS, .offset = offsetof(TuneRequest, ranges)},
    {"start", &OPTION_TEXTS, .offset = offsetof(TuneRequest, starts)},
    {"field", &OPTION_TEXTS, .offset = offsetof(TuneRequest, field)},
    {"search", &OPTION_NUMBER, offsetof(TuneRequest, search_version), .least = 1, .most = INT32_MAX},
    {0},
};

typedef struct {
    Tournament *tournament;
    TuneRequest stored;        /* What the results file says, in a resume. */
    const TuneRequest *source; /* Whose command and folder are played. */
    TuningPlan plan;
    Tuning tuning;
    int64_t *checked_after; /* What the results file's notes said when it was opened. */
    int checks_noted;
    double max_seconds;
    bool is_out_of_time;
    Preparer preparer;
    Bot joining;
    int64_t fifths_told; /* Of the search, where there is no terminal to show progress on. */
} Tuner;

/* Under --max-seconds, the search leaves the check its share of the time; and the check plays some games
 * however late it is, so that there is a gain to report. */
static const double SEARCH_SHARE_OF_TIME = 0.8;
enum { FEWEST_LATE_CHECK_GAMES = 20 };

static void lay_out(Tournament *tournament) {
    Tuner *tuner = tournament->context;
    Settings *settings = &tournament->settings;
    tournament->planned = settings->games = whole_blocks(settings->games, 2);
    TuningPlan *plan = &tuner->plan;
    plan->seed = settings->seed;
    plan->rules = settings_rules(settings);
    plan->seats = (int)settings->seats;
    plan->field_bots = tournament->field.count - FIRST_TUNING_FIELD_BOT;
    plan->games = settings->games;
    plan->checked_after = tuner->checked_after;
    tuning_init(&tuner->tuning, plan);
    tournament->scheduler = &tuner->tuning.scheduler;
    tournament->most_bots = tournament->field.count + GENERATION_SIZE;
}

static bool read_bot(const Tuner *tuner, const double *values, Bot *bot, Problem *problem) {
    char *command = template_fill(tuner->source->command, &tuner->plan.parameters, values);
    bool ok = bot_from_text(bot, command, tuner->source->folder, problem);
    free(command);
    free(bot->name);
    bot->name = NULL;
    return ok;
}

static bool add_start(Tuner *tuner, Problem *problem) {
    double values[MAX_PARAMETERS];
    for (int at = 0; at < tuner->plan.parameters.count; at++)
        values[at] = tuner->plan.parameters.at[at].start;
    Bot *bot = field_add(&tuner->tournament->field, problem);
    if (!bot || !read_bot(tuner, values, bot, problem))
        return false;
    bot->name = copy_string("start");
    return true;
}

/* It follows from the values, so a resume notices a setting that is not the one which played. */
static char *name_of(const Parameters *parameters, const Setting *setting) {
    Text name = {0};
    parameters_describe(&name, parameters, setting, ",");
    if (name.length <= LONGEST_NAME)
        return text_take(&name);
    Digest digest;
    digest_start(&digest);
    digest_add(&digest, name.at);
    text_free(&name);
    return digest_finish(&digest);
}

static const Bot *provide_bot(Tournament *tournament, int bot, Problem *problem) {
    Tuner *tuner = tournament->context;
    if (bot == START_BOT)
        return &tournament->field.at[START_BOT];
    const Setting *setting = &tuner->tuning.bots[bot];
    bot_free(&tuner->joining);
    if (!read_bot(tuner, setting->values, &tuner->joining, problem))
        return NULL;
    tuner->joining.name = name_of(&tuner->plan.parameters, setting);
    if (preparer_prepare(&tuner->preparer, &tuner->joining, problem))
        return &tuner->joining;
    problem_prefix(problem, "the setting %s cannot start: ", tuner->joining.name);
    return NULL;
}

/* A resume must pause the search where this run did, and the note must come before the check's games. */
static bool note_checks(Tuner *tuner, Problem *problem) {
    if (tuner->checks_noted >= tuner->tuning.checks_begun)
        return true;
    tuner->checks_noted++;
    cJSON *note = cJSON_CreateObject();
    cJSON_AddNumberToObject(note, "check_after", (double)tuner->tuning.games_played);
    return tournament_note(tuner->tournament, note, problem);
}

static bool read_notes(Tuner *tuner, Problem *problem) {
    const Tournament *tournament = tuner->tournament;
    const cJSON *notes = tournament_reader(tournament)->header.notes;
    int64_t games = 0;
    for (const cJSON *note = notes ? notes->child : NULL; note; note = note->next) {
        if (!json_field(note, "check_after"))
            continue;
        if (!json_whole(json_field(note, "check_after"), games + 1, tournament->settings.games + 1, &games) ||
            games % 2)
            return BAD_INPUT(problem, "%s has a wrong check_after, so it cannot be resumed; start a new run",
                             tournament->writer.path);
        APPEND(tuner->checked_after, tuner->plan.checks, games);
    }
    tuner->checks_noted = tuner->plan.checks;
    return true;
}

static bool on_game(Tournament *tournament, const Reader *reader) {
    (void)reader;
    tournament->has_failed = !note_checks(tournament->context, tournament->problem);
    return !tournament->has_failed;
}

static void show_progress(const Tuner *tuner) {
    const Tournament *tournament = tuner->tournament;
    const Tuning *tuning = &tuner->tuning;
    bool is_searching = tuning->stage == TUNING_SEARCHING;
    int64_t done = is_searching ? tuning->games_played : tuning->check.told;
    int64_t planned = is_searching ? tuning->plan.games : series_games(&tuning->check);
    double rate = progress_rate(&tournament->progress, tournament->results.runs[0].games);
    Text line = {0};
    text_printf(&line, "%s: %s/%s games", is_searching ? "searching" : "checking", grouped(done).text,
                grouped(planned).text);
    if (rate > 0)
        text_printf(&line, ", %s left", show_duration((double)(planned - done) / rate).text);
    Setting best = is_searching ? search_best_so_far(&tuning->search) : tuning->best;
    text_add(&line, " | best so far: ");
    parameters_describe(&line, &tuner->plan.parameters, &best, " ");
    if (tournament->progress.is_live)
        terminal_show_status(line.at);
    else
        notice("%s", line.at);
    text_free(&line);
}

static bool is_progress_due(Tuner *tuner) {
    if (tuner->tournament->progress.is_live)
        return progress_is_due(&tuner->tournament->progress);
    int64_t before = tuner->fifths_told;
    tuner->fifths_told = 5 * tuner->tuning.games_played / tuner->tuning.plan.games;
    return tuner->fifths_told > before && tuner->tuning.stage == TUNING_SEARCHING;
}

static void keep_to_time(Tuner *tuner) {
    Tournament *tournament = tuner->tournament;
    Tuning *tuning = &tuner->tuning;
    double share = in_seconds(now() - tournament->progress.started) / tuner->max_seconds;
    if (share >= SEARCH_SHARE_OF_TIME && tuning->games_ordered < tuning->plan.games - 1) {
        tuner->is_out_of_time = true;
        tuning_cut_short(tuning);
    }
    tournament->is_wrapping_up =
        share >= 1 && tuning->stage == TUNING_CHECKING && tuning->check.told >= FEWEST_LATE_CHECK_GAMES;
}

static bool on_tick(Tournament *tournament) {
    Tuner *tuner = tournament->context;
    if (tuner->max_seconds > 0)
        keep_to_time(tuner);
    if (is_progress_due(tuner))
        show_progress(tuner);
    tournament->has_failed = !note_checks(tuner, tournament->problem);
    return !tournament->has_failed;
}

static bool add_bots(Tuner *tuner, const TuneRequest *request, Problem *problem) {
    Field *field = &tuner->tournament->field;
    return template_check(tuner->source->command, &tuner->plan.parameters, problem) &&
           (!request->command || add_start(tuner, problem)) &&
           field_add_texts(field, &request->field, problem) && field_name_all(field, problem);
}

/* What the user gives again must say what the file says. */
static bool check_repeated(const Tuner *tuner, const TuneRequest *request, const TuneRequest *stored,
                           Problem *problem) {
    Parameters given;
    if (!parameters_read(&given, request->ranges.count ? &request->ranges : &stored->ranges,
                         request->starts.count ? &request->starts : &stored->starts, problem))
        return false;
    const char *changed =
        !parameters_equal(&given, &tuner->plan.parameters)                    ? "other --param or --start"
        : request->command && !same_string(request->command, stored->command) ? "another command"
        : request->field.count && request->field.count != stored->field.count ? "another --field"
                                                                              : NULL;
    return !changed ||
           BAD_INPUT(problem, "%s was tuned with %s; give only --resume and --games, or start a new run",
                     tuner->tournament->writer.path, changed);
}

static bool read_stored(Tuner *tuner, TuneRequest *stored, Problem *problem) {
    const char *path = tuner->tournament->writer.path;
    if (!options_read(STORED, tournament_reader(tuner->tournament)->header.options, ".", stored, problem))
        return PROBLEM_IN(problem, "%s: ", path);
    if (!stored->command || !stored->folder || !stored->search_version)
        return BAD_INPUT(problem, "%s does not say what it tuned, so it cannot be resumed; start a new run",
                         path);
    if (stored->search_version > SEARCH_VERSION)
        return BAD_INPUT(problem, "%s was tuned by a later release; upgrade flip7 to resume it", path);
    tuner->plan.search_version = (int)stored->search_version;
    return parameters_read(&tuner->plan.parameters, &stored->ranges, &stored->starts, problem) ||
           PROBLEM_IN(problem, "%s: ", path);
}

static bool set_up_resume(Tuner *tuner, const TuneRequest *request, Problem *problem) {
    Tournament *tournament = tuner->tournament;
    /* A command that is given again is taken from the current folder, so the bot may have moved. */
    tuner->source = request->command ? request : &tuner->stored;
    if (!resume_open(tournament, request->settings, problem) || !read_stored(tuner, &tuner->stored, problem))
        return false;
    if (request->games)
        tournament->settings.games = whole_blocks(request->games, 2);
    return check_repeated(tuner, request, &tuner->stored, problem) && add_bots(tuner, request, problem) &&
           resume_prepare(tournament, problem) && read_notes(tuner, problem);
}

static bool set_up(Tuner *tuner, TuneRequest *request, Problem *problem) {
    Settings *settings = &tuner->tournament->settings;
    if (settings->resume)
        return set_up_resume(tuner, request, problem);
    settings->games = request->games ? request->games : DEFAULT_GAMES;
    settings->seats = settings->seats ? settings->seats : DEFAULT_SEATS;
    request->search_version = tuner->plan.search_version = SEARCH_VERSION;
    tuner->source = request;
    tuner->tournament->extra_settings = options_write(STORED, request);
    return parameters_read(&tuner->plan.parameters, &request->ranges, &request->starts, problem) &&
           add_bots(tuner, request, problem) && tournament_prepare(tuner->tournament, problem);
}

static int refuse(const Tuner *tuner, const Problem *problem) {
    const Field *field = &tuner->tournament->field;
    int exit_code = problem_report(problem);
    if (tuner->tuning.bots && field->at[START_BOT].broken) {
        Text values = {0};
        parameters_describe(&values, &tuner->plan.parameters, &tuner->tuning.bots[START_BOT], " ");
        notice("it was given %s. --start gives it other values, and :int after a range whole numbers",
               values.at);
        text_free(&values);
    }
    return exit_code;
}

static int report_failure(const Tuner *tuner) {
    const Tuning *tuning = &tuner->tuning;
    if (tuning->stage == TUNING_FIELD_FAULT)
        notice("%s, of the field, was retired after too many faults; mend it or leave it out, and start a "
               "new run",
               tuner->tournament->field.at[tuning->retired_bot].name);
    else
        notice("the bot faults with nearly every setting, so it cannot be tuned. Mend the fault above, or "
               "narrow the ranges; a bot that takes only whole numbers needs :int after the range");
    return EXIT_FAULT;
}

static int play(Tuner *tuner) {
    Tournament *tournament = tuner->tournament;
    const Tuning *tuning = &tuner->tuning;
    Problem problem;
    if (tuning->games_played < tournament->planned)
        notice("tuning %d number%s in %s games at %d seats, with %d worker%s", tuner->plan.parameters.count,
               plural(tuner->plan.parameters.count), grouped(tournament->planned - tuning->games_played).text,
               (int)tournament->settings.seats, tournament->pool.count, plural(tournament->pool.count));
    /* The tournament would stop at the limit, with no check. */
    tuner->max_seconds = tournament->settings.max_seconds;
    tournament->settings.max_seconds = 0;
    tournament->has_failed = !note_checks(tuner, &problem);
    if (!tournament_play(tournament, &problem))
        return tournament_finish(tournament, false, &problem);
    findings_report_faults(tuning, tournament_reader(tournament));
    if (tuning->stage > TUNING_DONE)
        return report_failure(tuner);
    (tournament->settings.json ? findings_print_json : findings_print)(tuning, tuner->source->command,
                                                                       tournament_reader(tournament));
    tournament->was_cut_short |= tuner->is_out_of_time;
    return tournament_finish(tournament, true, NULL);
}

int tune_run(Tournament *tournament, TuneRequest *request) {
    Tuner *tuner = tournament->context = allocate(1, sizeof *tuner);
    Problem problem;
    tuner->tournament = tournament;
    tournament->kind = &RUN_TUNING;
    tournament->hides_faults = true;
    tournament->lay_out = lay_out;
    tournament->provide_bot = provide_bot;
    tournament->on_game = on_game;
    tournament->on_tick = on_tick;
    bool ready =
        set_up(tuner, request, &problem) && preparer_open(&tuner->preparer, &tournament->settings, &problem);
    tuner->preparer.state = tournament->state.path;
    ready = ready && tournament_start(tournament, &problem);
    int exit_code = ready ? play(tuner) : refuse(tuner, &problem);
    tuning_free(&tuner->tuning);
    bot_free(&tuner->joining);
    preparer_close(&tuner->preparer);
    options_release(STORED, &tuner->stored);
    free(tuner->checked_after);
    free(tuner);
    return exit_code;
}
