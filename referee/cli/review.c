#include "referee/teach/review.h"
#include "referee/cli/command.h"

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

static bool review_bot(Reader *reader, const Options *options, bool json, Problem *problem) {
    const Field *field = &reader->header.field;
    if (!options->bot)
        return BAD_INPUT(problem, "say which bot to review, as in --bot %s", field->at[0].name);
    Review review = {.most_games = options->games, .most_listed = (int)options->top};
    if (!field_require(field, options->bot, &review.bot, problem))
        return PROBLEM_IN(problem, "--bot: ");
    bool ok = review_read(&review, reader, problem);
    if (ok && json)
        json_print_line(review_to_json(&review, reader));
    else if (ok)
        review_print(&review, reader);
    review_free(&review);
    return ok;
}

static int run(Invocation *call) {
    Settings settings = settings_default();
    Options options = {.games = DEFAULT_GAMES, .top = DEFAULT_LISTED};
    Reader reader = {0};
    Problem problem;
    bool ok = invocation_expect(call, 1, 1, &problem) &&
              invocation_read(call, &settings, &options, &problem) &&
              reader_open(&reader, call->arguments.at[0], &problem) &&
              review_bot(&reader, &options, settings.json, &problem);
    reader_close(&reader);
    options_release(OPTIONS, &options);
    settings_free(&settings);
    return exit_code_for(ok, &problem);
}

const Command REVIEW_COMMAND = {
    .name = "review",
    .arguments = "RESULTS --bot NAME",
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
