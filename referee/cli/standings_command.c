#include "referee/cli/command.h"
#include "referee/league/view.h"
#include "referee/standings/standings_print.h"

#include <limits.h>

typedef struct {
    bool latest;
} Options;

static const Option OPTIONS[] = {
    {"latest", &OPTION_SWITCH, offsetof(Options, latest), .help = "show only each bot's newest version"},
    {0},
};

static int run(Invocation *call) {
    SCOPED_BY(settings_free) Settings settings = settings_default();
    Options options = {0};
    SCOPED_BY(result_set_free) ResultSet results = {0};
    Problem problem;
    bool ok =
        invocation_expect(call, 1, INT_MAX, &problem) && invocation_read(call, &settings, &options, &problem);
    results.subtract_luck = settings.subtract_luck;
    SCOPED_BY(league_view_close) LeagueView league = {0};
    ok = ok && league_view_open_all(&league, &call->arguments, &problem);
    bool is_league = options.latest && call->arguments.count == 1 && league.league.is_a_view;
    StandingsRequest request = {.latest_only = options.latest,
                                .is_current = is_league ? league_view_is_current : NULL,
                                .has_left = league_view_has_left,
                                .context = &league};
    ok = ok && result_set_read_all(&results, &call->arguments, &problem) &&
         standings_print(&results, &settings, request, &problem);
    return exit_code_for(ok, &problem);
}

const Command STANDINGS_COMMAND = {
    .name = "standings",
    .arguments = "RESULTS...",
    .summary = "print the standings from results files",
    .description = "Prints the standings from results files, or folders of them, even while a run is\n"
                   "writing. Runs with the same rules and seats are pooled, a repeated game counts\n"
                   "once, and different versions of a bot are rated apart.\n",
    .examples = "  flip7 standings week1.jsonl\n"
                "  flip7 standings week1.jsonl --subtract-luck\n"
                "  flip7 standings league/ --latest --anchor counter=1500 --csv\n",
    .groups = TAKES_ANCHOR | TAKES_LUCK | TAKES_JSON | TAKES_CSV,
    .options = OPTIONS,
    .run = run,
};
