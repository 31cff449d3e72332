#include "referee/compare/compare_run.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/numbers.h"
#include "referee/base/program.h"
#include "referee/base/terminal.h"
#include "referee/compare/by_round.h"
#include "referee/narrate/position.h"
#include "referee/tournament/resume.h"

#include <math.h>

/* A comparison, for people and for programs. */

static const char *const VERDICTS[] = {"undecided", "pass", "fail", "fault", "measured", "undecided"};

static const char *name_of(const Reader *results, int bot) {
    return results->header.field.at[bot].name;
}

/* Adding zero keeps "-0.0" out. */
static double tenths(double elo) {
    return round(10 * elo) / 10 + 0.0;
}

static void add_gain(Text *out, const Sequential *test) {
    Estimate estimate = sequential_estimate(test);
    text_printf(out, "Elo %+.1f (95%%: %+.1f to %+.1f) after %s games", tenths(estimate.elo),
                tenths(estimate.low), tenths(estimate.high), grouped(2 * test->blocks).text);
}

static void add_examples(Text *out, const Comparison *comparison, const Reader *results) {
    const Sequential *test = &comparison->test;
    const char *blocks = comparison->is_by_round ? "replayed games" : "pairs of games";
    if (comparison->blocks_differing == 0) {
        text_printf(out, "\nNo decision differed in %s %s.\n", grouped(test->blocks).text, blocks);
        return;
    }
    text_printf(out, "\nPlay differed in %s of %s %s.%s\n", grouped(comparison->blocks_differing).text,
                grouped(test->blocks).text, blocks,
                comparison->example_count ? " Where they first chose differently:" : "");
    for (int index = 0; index < comparison->example_count; index++) {
        const Divergence *example = &comparison->examples[index];
        text_add(out, "\n");
        describe_position(out, &example->position, "  ");
        for (int bot = BOT_NEW; bot <= BOT_OLD; bot++) {
            text_printf(out, "  %s: ", name_of(results, bot));
            describe_move(out, &example->position, example->moves[bot]);
            text_add(out, "\n    ");
            program_replay_command(out, results->path, example->games[bot]);
            text_add(out, "\n");
        }
    }
}

/* `results` is the comparison's results file. */
static void verdict_print(const Comparison *comparison, const Reader *results) {
    const Palette *palette = terminal_palette(stdout);
    const Sequential *test = &comparison->test;
    const char *colours[] = {palette->yellow, palette->green, palette->red, palette->red, "",
                             palette->yellow};
    SCOPED_TEXT conclusion = {0};
    SCOPED_TEXT rest = {0};
    SCOPED const char **names = allocate((size_t)results->header.field.count, sizeof *names);
    for (int bot = 0; bot < results->header.field.count; bot++)
        names[bot] = name_of(results, bot);
    comparison_conclude(&conclusion, comparison, names);
    if (test->blocks > 0) {
        add_gain(&rest, test);
        if (test->blocks + comparison->blocks_left_out < comparison->blocks_to_measure)
            text_printf(&rest, ", of %s planned", grouped(2 * comparison->blocks_to_measure).text);
        if (comparison->blocks_to_measure == 0)
            text_printf(&rest, "; LLR %.2f, against \u00b1%.2f", sequential_llr(test), LLR_BOUND);
        text_add(&rest, ".\n");
        if (comparison->verdict == VERDICT_PASS || comparison->verdict == VERDICT_FAIL)
            text_add(&rest,
                     "The test stopped as soon as it was sure, so that interval is a little optimistic.\n");
        add_examples(&rest, comparison, results);
    }
    text_printf(&rest, "\nMethod:  %s",
                comparison->is_by_round
                    ? "by round, which leans on a model; a game with its replayed rounds counts as two"
                    : "mirror pairs, with luck subtracted");
    text_printf(&rest, "\nSeed:    %s\nResults: %s", results->header.settings.seed, results->path);
    printf("%s%s%s\n", colours[comparison->verdict], conclusion.at, palette->reset);
    print_safely(stdout, "%s", rest.at);
}

static cJSON *describe_example(const Divergence *example, const Reader *results) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "round", example->position.round);
    cJSON_AddNumberToObject(object, "seat", example->position.actor);
    for (int bot = BOT_NEW; bot <= BOT_OLD; bot++) {
        cJSON *side = cJSON_AddObjectToObject(object, bot == BOT_NEW ? "new" : "old");
        Text command = {0};
        program_replay_command(&command, results->path, example->games[bot]);
        cJSON_AddNumberToObject(side, "game", (double)example->games[bot]);
        cJSON_AddItemToObject(side, "move", json_from_move(&example->position, example->moves[bot]));
        json_adopt_text(side, "replay", text_take(&command));
    }
    return object;
}

static void verdict_print_json(const Comparison *comparison, const Reader *results) {
    const Sequential *test = &comparison->test;
    Estimate estimate = sequential_estimate(test);
    cJSON *root = cJSON_CreateObject();
    json_add_text(root, "verdict", VERDICTS[comparison->verdict]);
    cJSON_AddNumberToObject(root, "games", 2 * (double)test->blocks);
    json_add_rounded(root, "elo", estimate.elo, 1);
    json_add_rounded(root, "elo_low", estimate.low, 1);
    json_add_rounded(root, "elo_high", estimate.high, 1);
    if (comparison->blocks_to_measure == 0) {
        json_add_rounded(root, "llr", sequential_llr(test), 3);
        cJSON_AddItemToObject(root, "bounds", cJSON_CreateDoubleArray((double[]){test->low, test->high}, 2));
    } else {
        cJSON_AddNullToObject(root, "llr");
        cJSON_AddNullToObject(root, "bounds");
    }
    json_add_text(root, "new", name_of(results, BOT_NEW));
    json_add_text(root, "old", name_of(results, BOT_OLD));
    cJSON_AddNumberToObject(root, "pairs_differing", (double)comparison->blocks_differing);
    cJSON_AddNumberToObject(root, "pairs_left_out", (double)comparison->blocks_left_out);
    cJSON *examples = cJSON_AddArrayToObject(root, "differences");
    for (int index = 0; index < comparison->example_count; index++)
        cJSON_AddItemToArray(examples, describe_example(&comparison->examples[index], results));
    json_add_text(root, "seed", results->header.settings.seed);
    json_add_text(root, "results", results->path);
    json_add_text(root, "method", comparison->is_by_round ? "by-round" : "mirror-pairs");
    cJSON_AddBoolToObject(root, "luck_is_suspect", comparison_luck_is_suspect(comparison));
    json_print_line(root);
}

static void add_gauge(Text *line, const Sequential *test) {
    enum { HALF_WIDTH = 10 };
    long mark = lround(HALF_WIDTH * fmax(-1, fmin(1, sequential_llr(test) / LLR_BOUND)));
    text_add(line, "fail [");
    for (int place = -HALF_WIDTH; place <= HALF_WIDTH; place++)
        text_add(line, place == mark ? "O" : place == 0 ? "|" : "-");
    text_add(line, "] pass  ");
}

/* The live line: where the test stands between its two bounds, or how far a measurement has come. */
static void verdict_show_progress(const Comparison *comparison, double games_a_second) {
    const Sequential *test = &comparison->test;
    Estimate estimate = sequential_estimate(test);
    SCOPED_TEXT line = {0};
    if (comparison->blocks_to_measure == 0)
        add_gauge(&line, test);
    text_add(&line, grouped(2 * test->blocks).text);
    if (comparison->blocks_to_measure > 0)
        text_printf(&line, " of %s", grouped(2 * comparison->blocks_to_measure).text);
    text_printf(&line, " games, %s/s", grouped(llround(games_a_second)).text);
    if (isfinite(estimate.high - estimate.low))
        text_printf(&line, ", Elo %+.1f \u00b1%.1f", tenths(estimate.elo),
                    (estimate.high - estimate.low) / 2);
    terminal_show_status(line.at);
}

/* The run itself. */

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
        by_round_attach(&run->rounds, &run->comparison);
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
        by_round_update(&run->rounds);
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
    comparison_free(&run.comparison);
    return exit_code;
}
