#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/cli/command.h"
#include "referee/tournament/resume.h"
#include "referee/tune/findings.h"
#include "referee/tune/parameters.h"

#include <stdio.h>

enum { DEFAULT_GAMES = 10000 };

/* Half of the most, so that the checks' games can be numbered too. */
enum { MOST_GAMES = MAX_GAMES / 2 };

typedef struct {
    Words ranges, starts, field;
    int64_t games;
    char *command, *folder;
    int64_t search_version;
} Request;

static const Option OPTIONS[] = {
    {"param", &OPTION_TEXTS, offsetof(Request, ranges), "NAME=LOW:HIGH",
     .help = "a number to tune, with :int or :log after it if need be; repeatable"},
    {"start", &OPTION_TEXTS, offsetof(Request, starts), "NAME=VALUE",
     .help = "today's value (the middle of the range); repeatable"},
    {"games", &OPTION_NUMBER, offsetof(Request, games), "N", "games for the search (10000)", 1, MOST_GAMES,
     0},
    {"field", &OPTION_TEXTS, offsetof(Request, field), "BOT",
     .help = "tune against these bots, not against itself; repeatable"},
    {0},
};

/* What a results file keeps of a request, beside the shared settings. */
static const Option STORED[] = {
    {"bot", &OPTION_TEXT, .offset = offsetof(Request, command)},
    {"folder", &OPTION_TEXT, .offset = offsetof(Request, folder)},
    {"param", &OPTION_TEXTS, .offset = offsetof(Request, ranges)},
    {"start", &OPTION_TEXTS, .offset = offsetof(Request, starts)},
    {"field", &OPTION_TEXTS, .offset = offsetof(Request, field)},
    {"search", &OPTION_NUMBER, offsetof(Request, search_version), .least = 1, .most = INT32_MAX},
    {0},
};

static bool take_command(Tuner *tuner, const Request *request, Problem *problem) {
    tuner->command = request->command;
    tuner->folder = request->folder;
    return template_check(tuner->command, &tuner->parameters, problem);
}

static bool add_bots(Tuner *tuner, const Request *request, Problem *problem) {
    Field *field = &tuner->tournament.field;
    return (!request->command || tuner_add_start(tuner, problem)) &&
           field_add_texts(field, &request->field, problem) && field_name_all(field, problem);
}

static bool set_up_new(Tuner *tuner, const Request *request, Problem *problem) {
    Tournament *tournament = &tuner->tournament;
    Settings *settings = &tournament->settings;
    settings->games = request->games ? request->games : DEFAULT_GAMES;
    settings->seats = settings->seats ? settings->seats : DEFAULT_SEATS;
    tournament->extra_settings = options_write(STORED, request);
    return parameters_read(&tuner->parameters, &request->ranges, &request->starts, problem) &&
           take_command(tuner, request, problem) && add_bots(tuner, request, problem) &&
           tournament_prepare(tournament, problem);
}

/* What the user gives again must say what the file says. */
static bool check_repeated(const Tuner *tuner, const Request *request, const Request *stored,
                           Problem *problem) {
    Parameters given;
    if (!parameters_read(&given, request->ranges.count ? &request->ranges : &stored->ranges,
                         request->starts.count ? &request->starts : &stored->starts, problem))
        return false;
    const char *changed =
        !parameters_equal(&given, &tuner->parameters)                         ? "other --param or --start"
        : request->command && !same_string(request->command, stored->command) ? "another command"
        : request->field.count && request->field.count != stored->field.count ? "another --field"
                                                                              : NULL;
    return !changed ||
           BAD_INPUT(problem, "%s was tuned with %s; give only --resume and --games, or start a new run",
                     tuner->tournament.writer.path, changed);
}

static bool read_stored(Tuner *tuner, Request *stored, Problem *problem) {
    const char *path = tuner->tournament.writer.path;
    if (!options_read(STORED, tournament_reader(&tuner->tournament)->header.options, ".", stored, problem))
        return PROBLEM_IN(problem, "%s: ", path);
    if (!stored->command || !stored->folder || !stored->search_version)
        return BAD_INPUT(problem, "%s does not say what it tuned, so it cannot be resumed; start a new run",
                         path);
    if (stored->search_version != SEARCH_VERSION)
        return BAD_INPUT(problem, "%s was tuned by a later release; upgrade flip7 to resume it", path);
    return parameters_read(&tuner->parameters, &stored->ranges, &stored->starts, problem) ||
           PROBLEM_IN(problem, "%s: ", path);
}

static bool set_up_resume(Tuner *tuner, const Invocation *call, const Request *request, Request *stored,
                          Problem *problem) {
    Tournament *tournament = &tuner->tournament;
    Request again = {0};
    bool ok = resume_open(tournament, NULL, problem) && read_stored(tuner, stored, problem) &&
              invocation_read(call, &tournament->settings, &again, problem);
    options_release(OPTIONS, &again);
    if (request->games)
        tournament->settings.games = whole_blocks(request->games, 2);
    /* A command that is given again is taken from the current folder, so the bot may have moved. */
    return ok && check_repeated(tuner, request, stored, problem) &&
           take_command(tuner, request->command ? request : stored, problem) &&
           add_bots(tuner, request, problem) && resume_prepare(tournament, problem);
}

static bool set_up(Tuner *tuner, const Invocation *call, Request *request, Request *stored,
                   Problem *problem) {
    const Settings *settings = &tuner->tournament.settings;
    if (!invocation_read(call, &tuner->tournament.settings, request, problem) ||
        !invocation_expect(call, settings->resume ? 0 : 1, 1, problem))
        return false;
    request->command = call->arguments.count ? copy_string(call->arguments.at[0]) : NULL;
    request->folder = path_real(".");
    request->search_version = SEARCH_VERSION;
    return settings->resume ? set_up_resume(tuner, call, request, stored, problem)
                            : set_up_new(tuner, request, problem);
}

static int refuse(const Tuner *tuner, const Problem *problem) {
    const Field *field = &tuner->tournament.field;
    int exit_code = problem_report(problem);
    if (tuner->is_laid_out && field->at[START_BOT].broken) {
        Text values = {0};
        parameters_describe(&values, &tuner->parameters, &tuner->tuning.bots[START_BOT], " ");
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
               tuner->tournament.field.at[tuning->retired_bot].name);
    else
        notice("the bot faults with nearly every setting, so it cannot be tuned. Mend the fault above, or "
               "narrow "
               "the ranges; a bot that takes only whole numbers needs :int after the range");
    return EXIT_FAULT;
}

static int play(Tuner *tuner) {
    const Tournament *tournament = &tuner->tournament;
    const Tuning *tuning = &tuner->tuning;
    Problem problem;
    if (tuning->games_played < tournament->planned)
        notice("tuning %d number%s in %s games at %d seats, with %d worker%s", tuner->parameters.count,
               plural(tuner->parameters.count), grouped(tournament->planned - tuning->games_played).text,
               (int)tournament->settings.seats, tournament->pool.count, plural(tournament->pool.count));
    if (!tuner_play(tuner, &problem)) {
        return tournament_finish(tournament, false, &problem);
    }
    findings_report_faults(tuner);
    if (tuning->stage > TUNING_DONE)
        return report_failure(tuner);
    (tournament->settings.json ? findings_print_json : findings_print)(tuner);
    tuner->tournament.was_cut_short = tuner->is_out_of_time;
    return tournament_finish(tournament, true, &problem);
}

static int run(Invocation *call) {
    Request request = {0};
    Request stored = {0};
    Problem problem;
    Tuner *tuner = allocate(1, sizeof *tuner);
    tuner_init(tuner);
    bool ready = set_up(tuner, call, &request, &stored, &problem) && tuner_start(tuner, &problem);
    int exit_code = ready ? play(tuner) : refuse(tuner, &problem);
    tuner_free(tuner);
    free(tuner);
    options_release(STORED, &request);
    options_release(STORED, &stored);
    return exit_code;
}

const Command TUNE_COMMAND = {
    .name = "tune",
    .arguments = "BOT",
    .summary = "find the best values for a bot's numbers",
    .description = "Write {NAME} in the bot's command where a number goes, and give its range with\n"
                   "--param. Settings play each other until the best is found, which is then measured\n"
                   "against the start on fresh deals. Add :int to a range for whole numbers, and :log\n"
                   "if it spans powers of ten. For your own bots only: one that remembers a deal can\n"
                   "cheat.\n",
    .examples = "  flip7 tune 'stay-at {points}' --param points=10:50:int\n"
                "  flip7 tune 'bot.py --risk {risk} --lead {lead}' --param risk=-4:12 --param lead=0:80:int\n"
                "  flip7 tune --resume tuning.jsonl --games 50000\n",
    .groups = TAKES_SEATS | TAKES_RULES | TAKES_SEED | TAKES_WORKERS | TAKES_OUT | TAKES_RESUME | TAKES_TIME |
              TAKES_BOTS | TAKES_LOGS | TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
