#include "referee/compare/compare_run.h"

#include "referee/base/notice.h"
#include "referee/base/numbers.h"
#include "referee/compare/round_judge.h"
#include "referee/compare/verdict.h"
#include "referee/tournament/resume.h"

enum { DEFAULT_MAX_GAMES = 200000, DEFAULT_MARGIN = 10 };

#define AT(key, type) #key, &(type), offsetof(CompareRequest, key)

const Option COMPARE_OPTIONS[] = {
    {AT(bounds, OPTION_TEXT), "LOW,HIGH", .help = "the gains in Elo to tell apart (0,10)"},
    {AT(no_worse, OPTION_SWITCH), .help = "pass unless NEW is weaker: --bounds -10,0"},
    {AT(max_games, OPTION_NUMBER), "N", "give up after this many games (200000)", 1, MAX_GAMES, 0},
    {AT(games, OPTION_NUMBER), "N", "do not test: play this many games, and report the gain", 1, MAX_GAMES,
     0},
    {AT(by_round, OPTION_SWITCH), .help = "replay single rounds: fewer games, but it leans on a model"},
    {AT(field, OPTION_TEXTS), "BOT", .help = "play each in turn against these bots; repeatable"},
    {0},
};

typedef struct {
    double low, high; /* The bounds, in Elo. */
    bool measures;    /* There is no test, and all the games are played. */
    Comparison comparison;
    ByRound rounds; /* It holds the mirror pairs, which are the scheduler unless the run is by round. */
    RoundJudge judge;
    int64_t blocks_at_start;
} CompareRun;

/* `bounds` may be NULL. */
static bool read_bounds(const char *bounds, bool no_worse, double *low, double *high, Problem *problem) {
    *low = no_worse ? -DEFAULT_MARGIN : 0;
    *high = *low + DEFAULT_MARGIN;
    if (!bounds)
        return true;
    if (no_worse)
        return BAD_INPUT(problem, "--no-worse is short for --bounds -10,0; give one of the two");
    size_t split = strcspn(bounds, ",");
    SCOPED char *first = format_string("%.*s", (int)split, bounds);
    return (bounds[split] && parse_decimal(first, low) && parse_decimal(bounds + split + 1, high) &&
            *low < *high && *low >= -MOST_ELO && *high <= MOST_ELO) ||
           BAD_INPUT(problem,
                     "--bounds: must be LOW,HIGH in Elo, with LOW below HIGH and both within %d, as in "
                     "0,10; not %s",
                     MOST_ELO, bounds);
}

/* The first option given that only a test has, or NULL. */
static const char *test_option(const CompareRequest *request) {
    return request->bounds      ? "--bounds"
           : request->no_worse  ? "--no-worse"
           : request->max_games ? "--max-games"
                                : NULL;
}

/* A test's error rates hold only if its question was fixed before its games. */
static bool recall_question(CompareRun *run, const CompareRequest *request, const Header *earlier,
                            Problem *problem) {
    double low = run->low;
    double high = run->high;
    run->measures = cJSON_IsTrue(json_field(earlier->options, "measures"));
    if (!read_bounds(json_text(earlier->options, "bounds"),
                     cJSON_IsTrue(json_field(earlier->options, "no_worse")), &run->low, &run->high, problem))
        return PROBLEM_IN(problem, "the results file's ");
    if (request->by_round && earlier->kind != &RUN_BY_ROUND)
        return BAD_INPUT(problem,
                         "this comparison was played by mirror pairs; leave out --by-round, or start anew");
    if (run->measures && test_option(request))
        return BAD_INPUT(problem, "this comparison is a measurement, so leave out %s; --games extends it",
                         test_option(request));
    if (!run->measures && request->games)
        return BAD_INPUT(problem, "this comparison is a test, so leave out --games; --max-games extends it");
    return !(request->bounds || request->no_worse) || (low == run->low && high == run->high) ||
           BAD_INPUT(problem, "this comparison tests --bounds %g,%g; leave out other bounds, or start anew",
                     run->low, run->high);
}

/* Bots need not be named again, but those that are must keep their parts. */
static bool check_parts(const Field *given, int arguments, const Header *header, Problem *problem) {
    if (header->field.count < FIRST_FIELD_BOT)
        return BAD_INPUT(problem,
                         "the results file does not name two bots to compare, so it cannot be resumed");
    for (int bot = 0; bot < given->count; bot++) {
        int part = field_find(&header->field, given->at[bot].name);
        if (bot < arguments ? part != bot : part < FIRST_FIELD_BOT)
            return BAD_INPUT(problem,
                             "this comparison has %s as NEW and %s as OLD, and its bots cannot change; "
                             "give --resume without them, or start anew",
                             header->field.at[BOT_NEW].name, header->field.at[BOT_OLD].name);
    }
    return true;
}

static bool set_up_resume(Tournament *tournament, const CompareRequest *request, int64_t games,
                          Problem *problem) {
    CompareRun *run = tournament->context;
    if (!resume_open(tournament, request->settings, problem))
        return false;
    const Header *header = &tournament_reader(tournament)->header;
    if (!recall_question(run, request, header, problem) ||
        !check_parts(&tournament->field, request->bots->count, header, problem))
        return false;
    if (games && games < header->settings.games)
        return BAD_INPUT(problem, "this comparison is of up to %lld games, and %s can only extend it",
                         (long long)header->settings.games, run->measures ? "--games" : "--max-games");
    tournament->settings.games = games ? games : whole_blocks(header->settings.games, 2);
    return resume_prepare(tournament, problem);
}

static bool set_up(Tournament *tournament, CompareRequest *request, Problem *problem) {
    CompareRun *run = tournament->context;
    Settings *settings = &tournament->settings;
    int64_t games = whole_blocks(request->games ? request->games : request->max_games, 2);
    if (request->games && test_option(request))
        return BAD_INPUT(problem, "--games measures the gain, and %s is for a test; give one of the two",
                         test_option(request));
    if (!read_bounds(request->bounds, request->no_worse, &run->low, &run->high, problem) ||
        !field_add_texts(&tournament->field, request->bots, problem) ||
        !field_add_texts(&tournament->field, &request->field, problem) ||
        !field_name_all(&tournament->field, problem))
        return false;
    if (settings->resume)
        return set_up_resume(tournament, request, games, problem);
    run->measures = request->games > 0;
    settings->games = games ? games : (request->max_games = DEFAULT_MAX_GAMES);
    settings->seats = settings->seats ? settings->seats : DEFAULT_SEATS;
    cJSON *stored = tournament->extra_settings = options_write(COMPARE_OPTIONS, request);
    /* The header has these two already, as the settings' `games` and as its kind. */
    cJSON_DeleteItemFromObjectCaseSensitive(stored, "games");
    cJSON_DeleteItemFromObjectCaseSensitive(stored, "by_round");
    cJSON_AddBoolToObject(stored, "measures", run->measures);
    return tournament_prepare(tournament, problem);
}

static void lay_out(Tournament *tournament) {
    CompareRun *run = tournament->context;
    const Settings *settings = &tournament->settings;
    int seats = (int)settings->seats;
    run->comparison = (Comparison){.test = {.low = run->low,
                                            .high = run->high,
                                            .seats = seats,
                                            .has_field = tournament->field.count > FIRST_FIELD_BOT},
                                   .rules = settings_rules(settings),
                                   .blocks_to_measure = run->measures ? settings->games / 2 : 0};
    by_round_init(&run->rounds, settings->seed, seats, tournament->field.count);
    run->rounds.pairs.comparison = &run->comparison;
    run->rounds.pairs.games = tournament->planned = settings->games;
    run->rounds.blocks = settings->games / 2;
    tournament->scheduler = &run->rounds.pairs.scheduler;
    if (tournament->kind == &RUN_BY_ROUND) {
        round_judge_attach(&run->judge, &run->rounds, &run->comparison);
        tournament->scheduler = &run->rounds.scheduler;
    }
}

/* Out of time, it drops the games in play: a pair that is not whole counts for nothing. */
static bool on_tick(Tournament *tournament) {
    const CompareRun *run = tournament->context;
    int64_t games = 2 * (run->comparison.test.blocks - run->blocks_at_start);
    if (progress_is_due(&tournament->progress))
        verdict_show_progress(&run->comparison, progress_rate(&tournament->progress,
                                                              tournament->progress.games_at_start + games));
    return !tournament->is_wrapping_up;
}

static int play(Tournament *tournament, CompareRun *run) {
    static const int exit_codes[] = {[VERDICT_UNDECIDED] = EXIT_UNDECIDED,
                                     [VERDICT_PASS] = EXIT_DONE,
                                     [VERDICT_FAIL] = EXIT_NO,
                                     [VERDICT_FAULT] = EXIT_FAULT,
                                     [VERDICT_MEASURED] = EXIT_DONE,
                                     [VERDICT_UNTRUSTED] = EXIT_UNDECIDED};
    Comparison *comparison = &run->comparison;
    Problem problem;
    run->blocks_at_start = comparison->test.blocks;
    bool ok = tournament_play(tournament, &problem);
    if (comparison->is_by_round)
        round_judge_update(&run->judge);
    int64_t games = tournament->settings.games;
    bool has_games_left = 2 * (comparison->test.blocks + comparison->blocks_left_out) < games;
    comparison_finish(comparison);
    tournament->was_cut_short = has_games_left && (comparison->verdict == VERDICT_UNDECIDED ||
                                                   comparison->verdict == VERDICT_MEASURED);
    (tournament->settings.json ? verdict_print_json : verdict_print)(comparison,
                                                                     tournament_reader(tournament));
    fflush(stdout);
    if (comparison->blocks_left_out > 0)
        notice("warning: %s pair%s of games left out, since a bot other than %s faulted",
               grouped(comparison->blocks_left_out).text, plural(comparison->blocks_left_out),
               tournament->field.at[BOT_NEW].name);
    if (comparison->verdict == VERDICT_UNTRUSTED)
        notice("the luck of the cards favoured %s far more than chance allows. compare plays each deal "
               "twice, and a bot that remembers deals or knows the seed can see the cards coming. Rate such "
               "a bot by `flip7 run` without --seed, which never repeats a deal",
               tournament->field.at[comparison->luck > 0 ? BOT_NEW : BOT_OLD].name);
    if (ok && !has_games_left && comparison->verdict == VERDICT_UNDECIDED) {
        SCOPED_TEXT command = {0};
        tournament_resume_command(tournament, &command);
        notice("to go on with more games:\n  %s %s %lld", command.at,
               run->measures ? "--games" : "--max-games", (long long)least_of(2 * games, MAX_GAMES));
    }
    int exit_code = tournament_finish(tournament, ok, &problem);
    return ok ? exit_codes[comparison->verdict] : exit_code;
}

int compare_run(Tournament *tournament, CompareRequest *request) {
    CompareRun run = {0};
    Problem problem;
    tournament->kind = request->by_round ? &RUN_BY_ROUND : &RUN_MIRROR_PAIRS;
    tournament->lay_out = lay_out;
    tournament->on_tick = on_tick;
    tournament->context = &run;
    bool ready = set_up(tournament, request, &problem) && tournament_start(tournament, &problem);
    if (ready && request->games % 2)
        notice("games come in pairs, so it plays %s", grouped(tournament->planned).text);
    int exit_code = ready ? play(tournament, &run) : problem_report(&problem);
    by_round_free(&run.rounds);
    round_judge_free(&run.judge);
    comparison_free(&run.comparison);
    return exit_code;
}
