#include "referee/check/checks.h"
#include "referee/cli/command.h"
#include "referee/results/game_walk.h"
#include "referee/roster/prepare.h"
#include "referee/roster/stored.h"

#include <limits.h>
#include <math.h>

typedef struct {
    char *ask, *from, *max_cost;
    Settings settings;
    Field field;
    Quiz quiz;
} Request;

static const Option OPTIONS[] = {
    {"ask", &OPTION_PATH, offsetof(Request, ask), "FILE",
     .help = "put just these questions to it; - is standard input"},
    {"max_cost", &OPTION_TEXT, offsetof(Request, max_cost), "C",
     .help = "with --ask, pass if the answers' mean cost is at most C"},
    {"from", &OPTION_PATH, offsetof(Request, from), "RESULTS",
     .help = "BOT names a bot of this run, to start as it was there"},
    {0},
};

/* The run's clocks and sandbox come along, so that its fault shows again and an untrusted bot stays confined.
 */
static bool recall_bots(Request *request, const Words *names, Words *files, Problem *problem) {
    SCOPED_BY(game_walk_free) GameWalk walk = {.paths = files, .skips_games = true};
    const Header *header = NULL;
    if (!command_find_results(&(Words){&request->from, 1}, files, problem) ||
        game_walk_next(&walk, problem) != READ_END ||
        !game_walk_require_bot(&walk, names->at[0], &header, problem))
        return false;
    for (int index = 0, bot = 0; index < names->count; index++) {
        Bot *recalled = NULL;
        if (!field_require_playing(&header->field, &header->skipped, names->at[index], &bot, problem) ||
            !(recalled = field_add(&request->field, problem)))
            return false;
        stored_bot_recall(&header->field.at[bot], recalled);
    }
    SCOPED_JSON stored = settings_in_groups(&header->settings, TAKES_BOTS | TAKES_RULE_SET);
    return options_read(SETTINGS, stored, ".", &request->settings, problem);
}

static bool add_bots(Request *request, const Words *arguments, Problem *problem) {
    if (!field_add_entries(&request->field, arguments, NULL, problem))
        return false;
    return request->field.count > 0 ||
           BAD_INPUT(problem, "%s is what a system or an editor leaves behind; name a bot", arguments->at[0]);
}

static bool read_max_cost(Request *request, Problem *problem) {
    double *most = &request->quiz.max_cost;
    *most = NAN;
    if (request->max_cost && !(parse_decimal(request->max_cost, most) && *most >= 0 && *most <= 1))
        return BAD_INPUT(problem, "--max-cost: must be a chance from 0 to 1, as in 0.01, not %.40s",
                         request->max_cost);
    return quiz_check(&request->quiz, problem);
}

static bool read_request(Request *request, const Invocation *call, Problem *problem) {
    if (!invocation_expect(call, 1, INT_MAX, problem) ||
        !options_read(OPTIONS, call->options, NULL, request, problem))
        return false;
    SCOPED_WORDS secrets = {0};
    bool ok = (request->from ? recall_bots(request, &call->arguments, &secrets, problem)
                             : add_bots(request, &call->arguments, problem)) &&
              invocation_read(call, &request->settings, NULL, problem) &&
              settings_finish(&request->settings, problem) &&
              (!request->ask ||
               questions_read(&request->quiz.questions, request->ask, QUESTIONS_MOST_BYTES, problem)) &&
              read_max_cost(request, problem) && field_name_all(&request->field, problem);
    /* Among many, a bot that cannot start is one more line. */
    request->settings.skip_broken = request->field.count > 1;
    return ok && field_prepare(&request->field, &request->settings, &secrets, problem);
}

static int run(Invocation *call) {
    Request request = {.settings = settings_default()};
    Problem problem;
    int exit_code = read_request(&request, call, &problem)
                        ? check_bots(&request.field, &request.settings, request.ask ? &request.quiz : NULL)
                        : problem_report(&problem);
    questions_free(&request.quiz.questions);
    field_free(&request.field);
    settings_free(&request.settings);
    options_release(OPTIONS, &request);
    return exit_code;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .arguments = "BOT...",
    .summary = "test whether a bot speaks the protocol",
    .description = "Plays a bot through the greeting, every kind of question, rare positions, batches,\n"
                   "events and the end of its input, with a line for each check. A failure shows what\n"
                   "was sent, what came back and the likely cure. Several bots get a line each.\n"
                   "It tries the first game, unless --rules names the sequel.\n"
                   "With --ask, questions that carry \"best\" or \"costs\" are scored.\n"
                   "Exits with 1 if any check fails.\n",
    .examples = "  flip7 check mine.py\n"
                "  flip7 check submissions/* --sandbox\n"
                "  flip7 replay week1.jsonl --game 7 --questions --bot mine | flip7 check mine.py --ask -\n",
    .groups = TAKES_RULE_SET | TAKES_BOTS | TAKES_LOGS | TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
