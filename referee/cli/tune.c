#include "referee/base/files.h"
#include "referee/cli/command.h"
#include "referee/tune/tune_run.h"

#include <stdlib.h>

static int run(Invocation *call) {
    SCOPED_BY(tournament_free) Tournament tournament = {.settings = settings_default()};
    TuneRequest request = {call->settings, call->arguments.count ? call->arguments.at[0] : NULL,
                           .folder = path_real(".")};
    Problem problem;
    bool ok = invocation_read(call, &tournament.settings, &request, &problem) &&
              invocation_expect(call, tournament.settings.resume ? 0 : 1, 1, &problem);
    int exit_code = ok ? tune_run(&tournament, &request) : problem_report(&problem);
    options_release(TUNE_OPTIONS, &request);
    free(request.folder);
    return exit_code;
}

const Command TUNE_COMMAND = {
    .name = "tune",
    .arguments = "BOT",
    .summary = "find the best values for a bot's numbers",
    .description = "Write {NAME} in the bot's command where a number goes, and give its range with\n"
                   "--param. Settings play each other until the best is found, which is then measured\n"
                   "against the start on fresh deals. Add :int to a range for whole numbers, and :log\n"
                   "if it spans powers of ten. For your own bots only: one that remembers a deal can\n"
                   "cheat.\n",
    .examples = "  flip7 tune 'stay-at {points}' --param points=10:50:int\n"
                "  flip7 tune 'bot.py --risk {risk} --lead {lead}' --param risk=-4:12 --param lead=0:80:int\n"
                "  flip7 tune --resume tuning.jsonl --games 50000\n",
    .groups = TAKES_SEATS | TAKES_RULES | TAKES_SEED | TAKES_WORKERS | TAKES_OUT | TAKES_RESUME | TAKES_TIME |
              TAKES_BOTS | TAKES_LOGS | TAKES_JSON,
    .options = TUNE_OPTIONS,
    .run = run,
};
