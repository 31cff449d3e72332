#include "referee/cli/command.h"
#include "referee/report/narrate.h"
#include "referee/report/questions.h"
#include "referee/results/feed.h"
#include "referee/results/reader.h"

enum { EVERY = -1 };

typedef struct {
    int64_t game;
    bool questions;
    char *bot;
} Options;

static const Option OPTIONS[] = {
    {"game", &OPTION_NUMBER, offsetof(Options, game), "N", "only this game; the first is 0", 0, MAX_GAMES, 0},
    {"questions", &OPTION_SWITCH, offsetof(Options, questions),
     .help = "print each question as JSON, with bot, move and winner"},
    {"bot", &OPTION_TEXT, offsetof(Options, bot), "NAME", .help = "only this bot's games, or its questions"},
    {0},
};

static bool has_bot(const Outcome *outcome, int bot) {
    bool found = bot == EVERY;
    for (int seat = 0; seat < outcome->seats; seat++)
        found |= outcome->bots[seat] == bot;
    return found;
}

static void print_game(const Reader *reader, const Asker *asker, int bot, bool json) {
    Rules rules = settings_rules(&reader->header.settings);
    Text lines = {0};
    if (asker) {
        asker_write_game(asker, &reader->outcome, bot, &lines);
    } else if (json) {
        Feed feed;
        feed_start_for_viewer(&feed, &rules, &reader->outcome, &reader->header.field, &lines);
        feed_catch_up(&feed, &reader->outcome, &lines);
    } else {
        Narrator narrator;
        narrator_start(&narrator, stdout, &rules, &reader->outcome, &reader->header.field);
        narrator_catch_up(&narrator, &reader->outcome);
        narrator_free(&narrator);
        putchar('\n');
    }
    fputs(text_string(&lines), stdout);
    text_free(&lines);
}

static bool replay(Reader *reader, const Options *options, bool json, Problem *problem) {
    int bot = EVERY;
    if (options->bot && !field_require(&reader->header.field, options->bot, &bot, problem))
        return PROBLEM_IN(problem, "--bot: ");
    Asker asker;
    asker_init(&asker, &reader->header);
    ReadResult result = READ_GAME;
    while (!ferror(stdout) && (result = reader_next(reader, problem)) == READ_GAME) {
        if (options->game != EVERY && options->game != reader->outcome.game)
            continue;
        if (has_bot(&reader->outcome, bot))
            print_game(reader, options->questions ? &asker : NULL, bot, json);
        if (options->game != EVERY)
            return has_bot(&reader->outcome, bot) ||
                   BAD_INPUT(problem, "%s did not play in game %lld", options->bot, (long long)options->game);
    }
    return result != READ_FAILED &&
           (options->game == EVERY ||
            BAD_INPUT(problem, "%s does not hold game %lld; the run's games are 0 to %lld", reader->path,
                      (long long)options->game, (long long)reader->header.settings.games - 1));
}

static int run(Invocation *call) {
    Settings settings = settings_default();
    Options options = {.game = EVERY};
    Reader reader = {0};
    Problem problem;
    bool ok = invocation_expect(call, 1, 1, &problem) &&
              invocation_read(call, &settings, &options, &problem) &&
              reader_open(&reader, call->arguments.at[0], &problem) &&
              replay(&reader, &options, settings.json, &problem);
    reader_close(&reader);
    options_release(OPTIONS, &options);
    settings_free(&settings);
    return exit_code_for(ok, &problem);
}

const Command REPLAY_COMMAND = {
    .name = "replay",
    .arguments = "RESULTS",
    .summary = "tell recorded games move by move",
    .description = "Tells one recorded game, or all of them, move by move. It needs neither the bots\n"
                   "nor the seed. --json prints the protocol's event lines instead, and --questions\n"
                   "what each bot was asked: training data, and what `flip7 check --ask` takes.\n",
    .examples = "  flip7 replay week1.jsonl --game 7\n"
                "  flip7 replay week1.jsonl --questions --bot champion > training.jsonl\n",
    .groups = TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
