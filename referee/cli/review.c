#include "referee/base/disk.h"
#include "referee/cli/command.h"
#include "referee/teach/bot_review.h"
#include "referee/teach/rolling.h"

#include <limits.h>
#include <unistd.h>

enum { DEFAULT_GAMES = 1000, DEFAULT_LISTED = 5 };

typedef struct {
    char *bot, *positions;
    int64_t games, top, rollouts;
} Options;

static const Option OPTIONS[] = {
    {"bot", &OPTION_TEXT, offsetof(Options, bot), "NAME", .help = "the bot to review; required"},
    {"games", &OPTION_NUMBER, offsetof(Options, games), "N", "judge its first N games (1000)", 1, MAX_GAMES,
     0},
    {"top", &OPTION_NUMBER, offsetof(Options, top), "N", "show its N costliest decisions (5)", 0,
     REVIEW_MOST_LISTED, 0},
    ROLLOUTS_OPTION(offsetof(Options, rollouts), "judge those again, by playing each move out N times"),
    {"positions", &OPTION_PATH, offsetof(Options, positions), "FILE",
     .help = "write those to this new file, as tests for `flip7 check --ask`"},
    {0},
};

/* A file of positions is a suite that somebody may have added to, so it is never overwritten. */
static bool check_new(const char *path, Problem *problem) {
    return !path || access(path, F_OK) != 0 ||
           BAD_INPUT(problem, "--positions: %s exists; name a new file, and join the two with cat", path);
}

static bool review_bot(const Words *files, const Options *options, const Settings *settings,
                       Problem *problem) {
    SCOPED_BY(bot_review_free)
    BotReview judged = {.review = {.most_games = options->games, .most_listed = (int)options->top},
                        .walk.paths = files};
    SCOPED_TEXT positions = {0};
    const char *path = options->positions;
    if (!check_new(path, problem) || !bot_review_read(&judged, options->bot, problem))
        return false;
    bot_review_examine(&judged, options->rollouts, settings, &positions);
    if (settings->json)
        json_print_line(bot_review_to_json(&judged));
    else
        bot_review_print(&judged);
    return !path || (check_new(path, problem) &&
                     disk_replace(path, 0666, false, disk_fill_with_text, &positions, problem));
}

static int run(Invocation *call) {
    SCOPED_BY(settings_free) Settings settings = settings_default();
    Options options = {.games = DEFAULT_GAMES, .top = DEFAULT_LISTED};
    SCOPED_WORDS files = {0};
    Problem problem;
    bool ok = invocation_expect(call, 1, INT_MAX, &problem) &&
              invocation_read(call, &settings, &options, &problem) &&
              rolling_settle(&settings, options.rollouts, &problem) &&
              command_find_results(&call->arguments, &files, &problem) &&
              review_bot(&files, &options, &settings, &problem);
    options_release(OPTIONS, &options);
    return ok ? rolling_exit_code() : problem_report(&problem);
}

const Command REVIEW_COMMAND = {
    .name = "review",
    .arguments = "RESULTS... --bot NAME",
    .summary = "show the decisions and habits that cost a bot the most",
    .description = "Weighs a bot's recorded decisions against the champion's. It prints the bot's\n"
                   "habits with the wins that each loses, and its costliest decisions, each with\n"
                   "the position, the better move and the command that replays the game. The costs\n"
                   "are a model's estimates.\n",
    .examples = "  flip7 review week1.jsonl --bot mine\n"
                "  flip7 review week1.jsonl --bot mine --games 10000 --top 20\n"
                "  flip7 review week1.jsonl --bot mine --rollouts 300 --positions blunders.jsonl\n",
    .groups = TAKES_SEED | TAKES_JOBS | TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
