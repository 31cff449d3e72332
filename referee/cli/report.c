#include "referee/pages/report.h"
#include "referee/base/interrupt.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/unicode.h"
#include "referee/cli/command.h"
#include "referee/league/view.h"
#include "referee/pages/save.h"

#include <limits.h>

typedef struct {
    char *out, *title, *bot, *games, *run;
    bool latest;
} Options;

static const Option OPTIONS[] = {
    {"out", &OPTION_PATH, offsetof(Options, out), "FILE.html", .help = "the page to write"},
    {"title", &OPTION_TEXT, offsetof(Options, title), "TEXT", .help = "the page's title"},
    {"bot", &OPTION_TEXT, offsetof(Options, bot), "NAME",
     .help = "write this bot's private page: faults, log and review"},
    {"game", &OPTION_ITEMS, offsetof(Options, games), "N", .help = "replay this game too; repeatable"},
    {"run", &OPTION_TEXT, offsetof(Options, run), "ID",
     .help = "the run that --game means, by its id's start"},
    {"latest", &OPTION_SWITCH, offsetof(Options, latest), .help = "show only each bot's newest version"},
    {0},
};

static bool check_options(const Options *options, Problem *problem) {
    if (!options->out)
        return BAD_INPUT(problem, "name the page to write, as in --out report.html");
    if (options->run && !options->games)
        return BAD_INPUT(problem, "--run says which run --game means, so give --game too");
    const char *title = options->title ? options->title : "";
    if (unicode_has_control(title))
        return BAD_INPUT(problem, "--title must be one line of UTF-8 text");
    return save_check(options->out, problem);
}

static bool read_games(const char *list, int64_t **games, int *count, Problem *problem) {
    for (const char *next = list; next;) {
        char *end = NULL;
        long long game = strtoll(next, &end, 10);
        if (end == next || (*end && *end != ',') || game < 0)
            return BAD_INPUT(problem, "--game must be a whole number from 0, not \"%s\"", list);
        APPEND(*games, *count, game);
        next = *end ? end + 1 : NULL;
    }
    return true;
}

static void say_what_was_written(const Report *report, const Options *options) {
    notice("wrote %s: %s game%s, %s KiB", options->out, grouped(report->games).text, plural(report->games),
           grouped((long long)report->page.length / 1024).text);
    if (options->bot)
        notice("it is private: it holds what %s printed, so give it only to that bot's author", options->bot);
    if (report->has_show)
        notice("it shows who won; for a projector, open it with #show at the end of its address");
}

static int run(Invocation *call) {
    SCOPED_BY(settings_free) Settings settings = settings_default();
    Options options = {0};
    Report report = {0};
    SCOPED int64_t *games = NULL;
    int game_count = 0;
    Problem problem;
    bool ok = invocation_expect(call, 1, INT_MAX, &problem) &&
              invocation_read(call, &settings, &options, &problem) && check_options(&options, &problem) &&
              read_games(options.games, &games, &game_count, &problem);
    SCOPED_BY(league_view_close) LeagueView league = {0};
    ReportRequest request = {.paths = &call->arguments,
                             .settings = &settings,
                             .title = options.title,
                             .latest_only = options.latest,
                             .bot = options.bot,
                             .games = games,
                             .game_count = game_count,
                             .run = options.run};
    ok = ok && league_view_for_report(&league, &request, &problem) &&
         report_make(&report, &request, &problem) && save_page(options.out, &report.page, &problem);
    if (ok)
        say_what_was_written(&report, &options);
    text_free(&report.page);
    options_release(OPTIONS, &options);
    return ok && interrupt_signal() ? EXIT_SIGNAL_BASE + interrupt_signal() : exit_code_for(ok, &problem);
}

const Command REPORT_COMMAND = {
    .name = "report",
    .arguments = "RESULTS... --out FILE.html",
    .summary = "write the results as one web page",
    .description = "Writes one page that works offline: ratings, who beats whom, each bot's style,\n"
                   "faults, and a sample of games to step through. It pools results as `standings`\n"
                   "does. For a knockout it draws the bracket, with a show for a projector.\n"
                   "Without --bot the page is safe to publish: it holds no seed, path, command or\n"
                   "env, and nothing that a bot printed.\n",
    .examples = "  flip7 report week1.jsonl --title 'Week 1' --game 240 --out week1.html\n"
                "  flip7 report week1.jsonl --bot mine --out mine.html\n"
                "  flip7 report league/ --latest --anchor counter=1500 --out league.html\n",
    .groups = TAKES_ANCHOR | TAKES_LUCK,
    .options = OPTIONS,
    .run = run,
};
