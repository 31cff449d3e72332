#include "referee/cli/command.h"
#include "referee/pages/data.h"
#include "referee/pages/page.h"
#include "referee/pages/save.h"
#include "referee/process/interrupt.h"

#include <limits.h>

typedef struct {
    char *out;
    bool latest;
} Options;

static const Option OPTIONS[] = {
    {"out", &OPTION_PATH, offsetof(Options, out), "FILE.html", .help = "the page to write"},
    {"latest", &OPTION_SWITCH, offsetof(Options, latest), .help = "show only each bot's newest version"},
    {0},
};

static bool publish(const League *league, const Survey *survey, const Anchor *anchor, const Options *options,
                    Problem *problem) {
    Standings standings;
    Text page = {0};
    bool ok = standings_compute(&standings, league, anchor, options->latest, problem);
    for (int index = 0; ok && index < standings.warnings.count; index++)
        notice("warning: %s", standings.warnings.at[index]);
    if (ok)
        page_write(&page, data_describe(&standings, survey));
    ok = ok && save_page(options->out, &page, problem);
    if (ok)
        notice("wrote %s: %s game%s, %s KiB", options->out, grouped(standings.games).text,
               plural(standings.games), grouped((long long)page.length / 1024).text);
    text_free(&page);
    standings_free(&standings);
    return ok;
}

static int run(Invocation *call) {
    Settings settings = settings_default();
    Options options = {0};
    Survey survey = {0};
    League league = {.visit = survey_visit, .context = &survey};
    Problem problem;
    bool ok = invocation_expect(call, 1, INT_MAX, &problem) &&
              invocation_read(call, &settings, &options, &problem) &&
              (options.out || BAD_INPUT(&problem, "name the page to write, as in --out report.html")) &&
              save_check(options.out, &problem) && league_read_all(&league, &call->arguments, &problem) &&
              publish(&league, &survey, &settings.anchor, &options, &problem);
    league_free(&league);
    survey_free(&survey);
    options_release(OPTIONS, &options);
    settings_free(&settings);
    return ok && interrupt_signal() ? EXIT_SIGNAL_BASE + interrupt_signal() : exit_code_for(ok, &problem);
}

const Command REPORT_COMMAND = {
    .name = "report",
    .arguments = "RESULTS... --out FILE.html",
    .summary = "write the results as one web page",
    .description = "Writes one page that works offline: ratings, who beats whom, each bot's style,\n"
                   "faults, and a sample of games to step through. It pools results as `standings`\n"
                   "does. The page is safe to publish: it holds no seed, path, command or env.\n",
    .examples = "  flip7 report week1.jsonl --out week1.html\n"
                "  flip7 report league/ --latest --anchor counter=1500 --out league.html\n",
    .groups = TAKES_ANCHOR,
    .options = OPTIONS,
    .run = run,
};
