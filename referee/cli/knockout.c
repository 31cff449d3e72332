#include "referee/cli/command.h"
#include "referee/knockout/bracket.h"
#include "referee/knockout/bracket_print.h"
#include "referee/league/publish/finalists.h"
#include "referee/tournament/resume.h"

enum { DEFAULT_TOP = 8 };

typedef struct {
    int64_t best_of, top;
    Knockout schedule;
} Request;

static const Option OPTIONS[] = {
    {"best_of", &OPTION_NUMBER, offsetof(Request, best_of), "N", "the most games in a match; odd (101)", 1,
     MAX_BEST_OF, 0},
    {"top", &OPTION_NUMBER, offsetof(Request, top), "N", "how many of a league's best entrants play (8)", 2,
     MAX_BOTS, 0},
    {0},
};

static bool add_bots(Field *field, const Words *arguments, Problem *problem) {
    for (int index = 0; index < arguments->count; index++)
        if (!field_add_unless_litter(field, arguments->at[index], problem))
            return false;
    return field_name_all(field, problem);
}

/* The final is played as the league was, unless the command line says otherwise. */
static bool add_finalists(Tournament *tournament, const Request *request, const Invocation *call,
                          Problem *problem) {
    const char *folder = call->arguments.at[0];
    int top = request->top ? (int)request->top : DEFAULT_TOP;
    if (!league_finalists(folder, top, &tournament->field, &tournament->settings, &tournament->secrets,
                          problem))
        return false;
    int count = tournament->field.count;
    if (count < 2)
        return BAD_INPUT(
            problem,
            "%s has %d rated entrant%s, and a final needs two; run `flip7 league --once` on it first", folder,
            count, plural(count));
    if (count < request->top)
        notice("warning: %s has only %d rated entrants, so they all play", folder, count);
    return invocation_read(call, &tournament->settings, NULL, problem);
}

static bool set_up_resume(Tournament *tournament, Request *request, const Invocation *call,
                          Problem *problem) {
    Bracket stored = {0};
    if (!resume_open(tournament, tournament->settings.resume, problem) ||
        !bracket_from_header(&stored, &tournament_reader(tournament)->header, problem))
        return false;
    int64_t best_of = stored.best_of;
    bracket_free(&stored);
    if ((request->best_of && request->best_of != best_of) || request->top)
        return BAD_INPUT(problem,
                         "%s has its own bots and is a best of %lld; leave out --top and --best-of, or start "
                         "a new knockout",
                         tournament->writer.path, (long long)best_of);
    request->best_of = best_of;
    return invocation_read(call, &tournament->settings, NULL, problem) &&
           add_bots(&tournament->field, &call->arguments, problem) && resume_prepare(tournament, problem);
}

static bool set_up(Tournament *tournament, Request *request, const Invocation *call, Problem *problem) {
    if (!invocation_read(call, &tournament->settings, request, problem))
        return false;
    if (tournament->settings.resume)
        return set_up_resume(tournament, request, call, problem);
    request->best_of = request->best_of ? request->best_of : DEFAULT_BEST_OF;
    if (request->best_of % 2 == 0)
        return BAD_INPUT(problem, "--best-of: must be odd, so that a match has a winner; try %lld",
                         (long long)request->best_of + 1);
    bool is_from_league = call->arguments.count == 1 && is_league_folder(call->arguments.at[0]);
    if (request->top && !is_from_league)
        return BAD_INPUT(problem,
                         "--top is for a league's folder; leave it out, and name just the bots that play");
    if (is_from_league ? !add_finalists(tournament, request, call, problem)
                       : !add_bots(&tournament->field, &call->arguments, problem))
        return false;
    if (tournament->field.count < 2)
        return BAD_INPUT(problem, "a knockout needs two or more bots, or a league's folder, as in:\n%s",
                         call->command->examples);
    tournament->extra_settings = options_write(OPTIONS, request);
    return tournament_prepare(tournament, problem);
}

static void lay_out(Tournament *tournament) {
    Request *request = tournament->context;
    knockout_free(&request->schedule);
    knockout_init(&request->schedule, tournament->field.count, (int)request->best_of);
    tournament->scheduler = &request->schedule.scheduler;
    tournament->settings.seats = 2;
    tournament->planned = tournament->settings.games = (tournament->field.count - 1) * request->best_of;
}

static bool on_tick(Tournament *tournament) {
    if (progress_is_due(&tournament->progress))
        bracket_show_progress(&((Request *)tournament->context)->schedule.bracket);
    return true;
}

static int play(Tournament *tournament, const Bracket *bracket) {
    Problem problem;
    bool ok = tournament_play(tournament, &problem);
    if (!tournament->has_failed && tournament->settings.json)
        json_print_line(bracket_to_json(bracket, tournament_reader(tournament)));
    else if (!tournament->has_failed)
        bracket_print(bracket, tournament_reader(tournament));
    if (!ok)
        tournament_advise_resume(tournament, problem.message);
    return ok ? EXIT_DONE : problem.status;
}

static int run(Invocation *call) {
    Request request = {0};
    Tournament tournament = {.kind = &RUN_KNOCKOUT,
                             .settings = settings_default(),
                             .lay_out = lay_out,
                             .on_tick = on_tick,
                             .context = &request};
    Problem problem;
    bool ready = set_up(&tournament, &request, call, &problem) && tournament_start(&tournament, &problem);
    int exit_code = ready ? play(&tournament, &request.schedule.bracket) : problem_report(&problem);
    tournament_free(&tournament);
    knockout_free(&request.schedule);
    return exit_code;
}

const Command KNOCKOUT_COMMAND = {
    .name = "knockout",
    .arguments = "BOT... | DIR",
    .summary = "play a final: duels in a bracket",
    .description = "Plays duels in a bracket, seeded in the order given, with byes for the best. Given\n"
                   "a league's folder, it takes that league's best entrants. The seats alternate, and\n"
                   "a match ends once it is decided. `flip7 report` on its results draws the bracket,\n"
                   "and shows the deciding games on a projector.\n",
    .examples = "  flip7 knockout champion racer counter mine.py\n"
                "  flip7 knockout cs101 --top 8 --out final.jsonl\n",
    .groups = TAKES_RULES | TAKES_SEED | TAKES_WORKERS | TAKES_OUT | TAKES_RESUME | TAKES_BOTS | TAKES_LOGS |
              TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
