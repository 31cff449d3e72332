#include "referee/cli/command.h"
#include "referee/teach/bot_review.h"

#include <limits.h>

enum { DEFAULT_GAMES = 1000, DEFAULT_LISTED = 5 };

typedef struct {
    char *bot;
    int64_t games, top;
} Options;

static const Option OPTIONS[] = {
    {"bot", &OPTION_TEXT, offsetof(Options, bot), "NAME", .help = "the bot to review; required"},
    {"games", &OPTION_NUMBER, offsetof(Options, games), "N", "judge its first N games (1000)", 1, MAX_GAMES,
     0},
    {"top", &OPTION_NUMBER, offsetof(Options, top), "N", "show its N costliest decisions (5)", 0,
     REVIEW_MOST_LISTED, 0},
    {0},
};

static bool review_bot(const Words *files, const Options *options, bool json, Problem *problem) {
    BotReview judged = {.review = {.most_games = options->games, .most_listed = (int)options->top},
                        .walk.paths = files};
    bool ok = bot_review_read(&judged, options->bot, problem);
    if (ok && json)
        json_print_line(bot_review_to_json(&judged));
    else if (ok)
        bot_review_print(&judged);
    bot_review_free(&judged);
    return ok;
}

static int run(Invocation *call) {
    Settings settings = settings_default();
    Options options = {.games = DEFAULT_GAMES, .top = DEFAULT_LISTED};
    Words files = {0};
    Problem problem;
    bool ok = invocation_expect(call, 1, INT_MAX, &problem) &&
              invocation_read(call, &settings, &options, &problem) &&
              command_find_results(&call->arguments, &files, &problem) &&
              review_bot(&files, &options, settings.json, &problem);
    words_free(&files);
    options_release(OPTIONS, &options);
    settings_free(&settings);
    return exit_code_for(ok, &problem);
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
                "  flip7 review week1.jsonl --bot mine --games 10000 --top 20\n",
    .groups = TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
