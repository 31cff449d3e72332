#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/cli/command.h"
#include "referee/report/verdict.h"
#include "referee/tournament/tournament.h"

#include <math.h>
#include <stdio.h>

enum { DEFAULT_MAX_GAMES = 200000, DEFAULT_MARGIN = 10 };

typedef struct {
    char *bounds;
    bool no_worse;
    int64_t max_games;
    char *max_seconds;
    Words field;

    double seconds;
    Comparison comparison;
} Request;

static const Option OPTIONS[] = {
    {"bounds", &OPTION_TEXT, offsetof(Request, bounds), "LOW,HIGH",
     .help = "the gains in Elo to tell apart (0,10)"},
    {"no_worse", &OPTION_SWITCH, offsetof(Request, no_worse),
     .help = "pass unless NEW is weaker: --bounds -10,0"},
    {"max_games", &OPTION_NUMBER, offsetof(Request, max_games), "N", "give up after this many games (200000)",
     1, MAX_GAMES, 0},
    {"max_seconds", &OPTION_TEXT, offsetof(Request, max_seconds), "S",
     .help = "give up after playing this long"},
    {"field", &OPTION_TEXTS, offsetof(Request, field), "BOT",
     .help = "play each in turn against these bots; repeatable"},
    {0},
};

static bool read_bounds(const Request *request, Sequential *test, Problem *problem) {
    test->low = request->no_worse ? -DEFAULT_MARGIN : 0;
    test->high = test->low + DEFAULT_MARGIN;
    if (!request->bounds)
        return true;
    if (request->no_worse)
        return BAD_INPUT(problem, "--no-worse is short for --bounds -10,0; give one of the two");
    size_t split = strcspn(request->bounds, ",");
    char *low = format_string("%.*s", (int)split, request->bounds);
    bool ok = request->bounds[split] && parse_decimal(low, &test->low) &&
              parse_decimal(request->bounds + split + 1, &test->high) && test->low < test->high &&
              test->low >= -MOST_ELO && test->high <= MOST_ELO;
    free(low);
    return ok || BAD_INPUT(problem,
                           "--bounds: must be LOW,HIGH in Elo, with LOW below HIGH and both within %d, as in "
                           "0,10; not %s",
                           MOST_ELO, request->bounds);
}

static bool set_up(Contest *contest, Request *request, Invocation *call, Problem *problem) {
    Sequential *test = &request->comparison.test;
    if (!invocation_expect(call, 2, 2, problem) ||
        !invocation_read(call, &contest->settings, request, problem) || !read_bounds(request, test, problem))
        return false;
    if (request->max_seconds &&
        !(parse_decimal(request->max_seconds, &request->seconds) && request->seconds > 0))
        return BAD_INPUT(problem, "--max-seconds: must be a number above 0, not %s", request->max_seconds);
    words_extend(&call->arguments, &request->field, 0);
    for (int index = 0; index < call->arguments.count; index++)
        if (!field_add_text(&contest->field, call->arguments.at[index], problem))
            return false;
    contest->settings.games = request->max_games;
    contest->settings.seats = contest->settings.seats ? contest->settings.seats : DEFAULT_SEATS;
    contest->extra_settings = options_write(OPTIONS, request);
    test->seats = (int)contest->settings.seats;
    test->has_field = request->field.count > 0;
    request->comparison.rules = settings_rules(&contest->settings);
    return field_name_all(&contest->field, problem) && contest_prepare(contest, problem);
}

static bool on_game(Contest *contest, const Reader *reader) {
    Comparison *comparison = &((Request *)contest->context)->comparison;
    comparison_add(comparison, &reader->outcome);
    return comparison->verdict == VERDICT_UNDECIDED;
}

static bool on_tick(Contest *contest) {
    const Request *request = contest->context;
    if (progress_is_due(&contest->progress))
        verdict_show_progress(&request->comparison,
                              progress_rate(&contest->progress, contest->league.runs[0].games));
    return in_seconds(now() - contest->progress.started) < request->seconds;
}

static int play(Contest *contest, const Comparison *comparison) {
    static const int exit_codes[] = {EXIT_UNDECIDED, EXIT_DONE, EXIT_NO, EXIT_FAULT};
    Problem problem;
    bool ok = contest_play(contest, &problem);
    if (comparison->blocks_left_out > 0)
        notice("warning: %s pair%s of games left out, since a bot other than %s faulted",
               grouped(comparison->blocks_left_out).text, plural(comparison->blocks_left_out),
               contest->field.at[BOT_NEW].name);
    (contest->settings.json ? verdict_print_json : verdict_print)(comparison,
                                                                  &contest->league.sources[0]->reader);
    fflush(stdout);
    return ok ? exit_codes[comparison->verdict] : problem_report(&problem);
}

static int run(Invocation *call) {
    Request request = {.max_games = DEFAULT_MAX_GAMES, .seconds = INFINITY};
    Contest contest = {.kind = SCHEDULE_COMPARISON,
                       .settings = settings_default(),
                       .on_game = on_game,
                       .on_tick = on_tick,
                       .context = &request};
    Problem problem;
    bool ready = set_up(&contest, &request, call, &problem) && contest_start(&contest, &problem);
    int exit_code = ready ? play(&contest, &request.comparison) : problem_report(&problem);
    contest_free(&contest);
    comparison_free(&request.comparison);
    options_release(OPTIONS, &request);
    return exit_code;
}

const Command COMPARE_COMMAND = {
    .name = "compare",
    .arguments = "NEW OLD",
    .summary = "test whether one bot is stronger than another",
    .description = "Plays each deal twice, with the two bots swapped, subtracts the luck of the cards,\n"
                   "and stops as soon as it is sure. Exits with 0 if NEW is stronger, 1 if it is not,\n"
                   "3 if that is still undecided, and 4 if NEW faults. For your own bots only: one\n"
                   "that remembers a deal can cheat.\n",
    .examples = "  flip7 compare 'stay-at 27' 'stay-at 25'\n"
                "  flip7 compare new.py old.py --no-worse --field racer --field champion\n",
    .groups = TAKES_SEATS | TAKES_RULES | TAKES_SEED | TAKES_WORKERS | TAKES_BOTS | TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
