#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/cli/command.h"
#include "referee/compare/doubts.h"
#include "referee/compare/request.h"
#include "referee/compare/round_judge.h"
#include "referee/compare/verdict.h"
#include "referee/tournament/resume.h"

#include <stdio.h>

/* Only one of the two schedulers is used. */
typedef struct {
    CompareRequest request;
    Comparison comparison;
    MirrorPairs pairs;
    ByRound rounds;
    RoundJudge judge;
    int64_t blocks_at_start;
} CompareState;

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

static bool set_up_resume(Tournament *tournament, CompareRequest *request, const Invocation *call,
                          Problem *problem) {
    Settings *settings = &tournament->settings;
    /* The shared settings are read again, this time over those that the results file holds. */
    if (!resume_open(tournament, settings->resume, problem) ||
        !options_read(SETTINGS, call->settings, NULL, settings, problem))
        return false;
    const Header *header = result_set_header(&tournament->results, 0);
    if (!request_settle(request, header, problem) ||
        !check_parts(&tournament->field, call->arguments.count, header, problem))
        return false;
    settings->games = request->most_games;
    return resume_prepare(tournament, problem);
}

static bool set_up(Tournament *tournament, CompareRequest *request, const Invocation *call,
                   Problem *problem) {
    Settings *settings = &tournament->settings;
    if (!invocation_read(call, settings, request, problem) ||
        !((settings->resume && call->arguments.count == 0) || invocation_expect(call, 2, 2, problem)) ||
        !field_add_texts(&tournament->field, &call->arguments, problem) ||
        !field_add_texts(&tournament->field, &request->field, problem) ||
        !field_name_all(&tournament->field, problem))
        return false;
    if (settings->resume)
        return set_up_resume(tournament, request, call, problem);
    if (!request_settle(request, NULL, problem))
        return false;
    settings->games = request->most_games;
    settings->seats = settings->seats ? settings->seats : DEFAULT_SEATS;
    tournament->kind = request->by_round ? &RUN_BY_ROUND : &RUN_MIRROR_PAIRS;
    tournament->extra_settings = request_write(request);
    return tournament_prepare(tournament, problem);
}

static void lay_out(Tournament *tournament) {
    CompareState *state = tournament->context;
    const CompareRequest *request = &state->request;
    const Settings *settings = &tournament->settings;
    int seats = (int)settings->seats;
    int bots = tournament->field.count;
    state->comparison = (Comparison){.test = {.low = request->low,
                                              .high = request->high,
                                              .seats = seats,
                                              .has_field = bots > FIRST_FIELD_BOT},
                                     .rules = settings_rules(settings),
                                     .blocks_to_measure = request->measures ? settings->games / 2 : 0};
    tournament->planned = settings->games;
    if (request->by_round) {
        by_round_init(&state->rounds, settings->seed, seats, bots);
        round_judge_attach(&state->judge, &state->rounds, &state->comparison);
        state->rounds.blocks = settings->games / 2;
        tournament->scheduler = &state->rounds.scheduler;
    } else {
        mirror_pairs_init(&state->pairs, settings->seed, seats, bots);
        state->pairs.comparison = &state->comparison;
        state->pairs.games = settings->games;
        tournament->scheduler = &state->pairs.scheduler;
    }
}

/* Out of time, it drops the games in play: a pair that is not whole counts for nothing. */
static bool on_tick(Tournament *tournament) {
    const CompareState *state = tournament->context;
    if (progress_is_due(&tournament->progress))
        verdict_show_progress(&state->comparison,
                              2 * (double)(state->comparison.test.blocks - state->blocks_at_start) /
                                  in_seconds(now() - tournament->progress.started));
    return !tournament->is_wrapping_up;
}

static void advise_going_on(const Tournament *tournament, const Comparison *comparison) {
    int64_t games = tournament->settings.games;
    if (2 * (comparison->test.blocks + comparison->blocks_left_out) < games) {
        tournament_advise_resume(tournament, "stopped, as --max-seconds asks");
        return;
    }
    Text command = {0};
    tournament_resume_command(tournament, &command);
    notice("to go on with more games:\n  %s %s %lld", command.at,
           comparison->blocks_to_measure ? "--games" : "--max-games",
           (long long)least_of(2 * games, MAX_GAMES));
    text_free(&command);
}

static int play(Tournament *tournament, CompareState *state) {
    static const int exit_codes[] = {[VERDICT_UNDECIDED] = EXIT_UNDECIDED,
                                     [VERDICT_PASS] = EXIT_DONE,
                                     [VERDICT_FAIL] = EXIT_NO,
                                     [VERDICT_FAULT] = EXIT_FAULT,
                                     [VERDICT_MEASURED] = EXIT_DONE};
    Comparison *comparison = &state->comparison;
    Problem problem;
    if (state->request.games % 2)
        notice("games come in pairs, so it plays %s", grouped(state->request.most_games).text);
    state->blocks_at_start = comparison->test.blocks;
    bool ok = tournament_play(tournament, &problem);
    if (comparison->is_by_round)
        round_judge_update(&state->judge);
    if (ok && comparison->verdict == VERDICT_UNDECIDED)
        comparison_decide(comparison);
    (tournament->settings.json ? verdict_print_json : verdict_print)(comparison,
                                                                     tournament_reader(tournament));
    fflush(stdout);
    doubts_print(comparison, &tournament->field);
    if (!ok)
        tournament_advise_resume(tournament, problem.message);
    else if (comparison->verdict == VERDICT_UNDECIDED)
        advise_going_on(tournament, comparison);
    return ok ? exit_codes[comparison->verdict] : problem.status;
}

static int run(Invocation *call) {
    CompareState state = {0};
    Tournament tournament = {.kind = &RUN_MIRROR_PAIRS,
                             .settings = settings_default(),
                             .lay_out = lay_out,
                             .on_tick = on_tick,
                             .context = &state};
    Problem problem;
    bool ready =
        set_up(&tournament, &state.request, call, &problem) && tournament_start(&tournament, &problem);
    int exit_code = ready ? play(&tournament, &state) : problem_report(&problem);
    tournament_free(&tournament);
    mirror_pairs_free(&state.pairs);
    by_round_free(&state.rounds);
    round_judge_free(&state.judge);
    comparison_free(&state.comparison);
    options_release(COMPARE_OPTIONS, &state.request);
    return exit_code;
}

const Command COMPARE_COMMAND = {
    .name = "compare",
    .arguments = "NEW OLD",
    .summary = "test whether one bot is stronger than another",
    .description = "Plays each deal twice, with the two bots swapped, subtracts the luck of the cards,\n"
                   "and stops as soon as it is sure. Exits with 0 if NEW is stronger, 1 if it is not,\n"
                   "3 if that is still undecided, and 4 if NEW faults. With --games it only measures\n"
                   "the gain, and exits with 0. For your own bots only: one that remembers a deal can\n"
                   "cheat.\n",
    .examples = "  flip7 compare 'stay-at 27' 'stay-at 25'\n"
                "  flip7 compare new.py old.py --no-worse --field racer --field champion\n"
                "  flip7 compare new.py old.py --by-round --games 2000\n"
                "  flip7 compare --resume test.jsonl\n",
    .groups = TAKES_SEATS | TAKES_RULES | TAKES_SEED | TAKES_WORKERS | TAKES_OUT | TAKES_BOTS | TAKES_LOGS |
              TAKES_JSON | TAKES_TIME | TAKES_RESUME,
    .options = COMPARE_OPTIONS,
    .run = run,
};
