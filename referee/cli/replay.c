#include "referee/cli/command.h"
#include "referee/narrate/narrate.h"
#include "referee/narrate/questions.h"
#include "referee/results/feed.h"
#include "referee/results/game_walk.h"

#include <limits.h>

enum { EVERY = -1 };

typedef struct {
    int64_t game;
    bool questions;
    char *bot, *run;
} Options;

static const Option OPTIONS[] = {
    {"game", &OPTION_NUMBER, offsetof(Options, game), "N", "only this game; the first is 0", 0, MAX_GAMES, 0},
    {"run", &OPTION_TEXT, offsetof(Options, run), "ID",
     .help = "only the run whose id starts so, where there are several"},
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
    SCOPED_TEXT lines = {0};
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
}

typedef struct {
    const Options *options;
    bool json;
    GameWalk walk;
    int told_part; /* Of the latest game told, or -1. */
    Asker asker;
    int64_t found, told;
} Telling;

static void begin_telling_part(Telling *telling, const Reader *reader) {
    const GameWalk *walk = &telling->walk;
    telling->told_part = walk->part_count - 1;
    asker_init(&telling->asker, &reader->header);
    if (telling->json || telling->options->questions || (walk->paths->count == 1 && walk->part_count == 1))
        return;
    print_safely(stdout, "Run %.8s, in %s", reader->header.run, reader->path);
    putchar('\n');
}

static void tell_if_wanted(Telling *telling, Reader *reader) {
    const Options *options = telling->options;
    if (options->game != EVERY && options->game != reader->outcome.game)
        return;
    telling->found++;
    reader->skips_games = options->game != EVERY;
    int bot = options->bot ? header_find_called(&reader->header, options->bot) : EVERY;
    if (options->bot && (bot < 0 || !has_bot(&reader->outcome, bot)))
        return;
    if (telling->told_part != telling->walk.part_count - 1)
        begin_telling_part(telling, reader);
    telling->told++;
    print_game(reader, options->questions ? &telling->asker : NULL, bot, telling->json);
}

static bool refuse_game(const Telling *telling, Problem *problem) {
    const Options *options = telling->options;
    long long game = options->game;
    if (telling->found > 0)
        return BAD_INPUT(problem, "%s did not play in game %lld", options->bot, game);
    if (telling->walk.part_count != 1)
        return BAD_INPUT(
            problem, "none of these results holds game %lld; leave out --game to see those that they have",
            game);
    const Reader *reader = game_walk_reader(&telling->walk);
    if (!reader->header.kind->is_listed)
        return BAD_INPUT(problem, "%s does not hold game %lld; leave out --game to see those that it has",
                         reader->path, game);
    return BAD_INPUT(problem, "%s does not hold game %lld; the run's games are 0 to %lld", reader->path, game,
                     (long long)reader->header.settings.games - 1);
}

static bool replay(Telling *telling, Problem *problem) {
    const Options *options = telling->options;
    ReadResult result = READ_GAME;
    while (!ferror(stdout) && (result = game_walk_next(&telling->walk, problem)) == READ_GAME)
        tell_if_wanted(telling, game_walk_reader(&telling->walk));
    if (result == READ_FAILED)
        return false;
    const Header *newest = NULL;
    if (options->bot && telling->told == 0 &&
        !game_walk_require_bot(&telling->walk, options->bot, &newest, problem))
        return PROBLEM_IN(problem, "--bot: ");
    if (options->game != EVERY && telling->told > 1)
        notice("warning: %lld runs have a game %lld, and each is shown; --run picks one",
               (long long)telling->told, (long long)options->game);
    return options->game == EVERY || telling->told > 0 || refuse_game(telling, problem);
}

static int run(Invocation *call) {
    SCOPED_BY(settings_free) Settings settings = settings_default();
    Options options = {.game = EVERY};
    SCOPED_WORDS files = {0};
    Problem problem;
    bool ok = invocation_expect(call, 1, INT_MAX, &problem) &&
              invocation_read(call, &settings, &options, &problem) &&
              command_find_results(&call->arguments, &files, &problem);
    Telling telling = {.options = &options,
                       .json = settings.json,
                       .walk = {.paths = &files, .run = options.run},
                       .told_part = -1};
    ok = ok && replay(&telling, &problem);
    game_walk_free(&telling.walk);
    options_release(OPTIONS, &options);
    return exit_code_for(ok, &problem);
}

const Command REPLAY_COMMAND = {
    .name = "replay",
    .arguments = "RESULTS...",
    .summary = "tell recorded games move by move",
    .description = "Tells one recorded game, or all of them, move by move. It needs neither the bots\n"
                   "nor the seed. --json prints the protocol's event lines instead, and --questions\n"
                   "what each bot was asked: training data, and what `flip7 check --ask` takes.\n",
    .examples = "  flip7 replay week1.jsonl --game 7\n"
                "  flip7 replay cs101 --run 3fa9c1 --game 240\n"
                "  flip7 replay week1.jsonl --questions --bot champion > training.jsonl\n",
    .groups = TAKES_JSON,
    .options = OPTIONS,
    .run = run,
};
