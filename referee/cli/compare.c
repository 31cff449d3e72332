#include "referee/cli/command.h"
#include "referee/compare/compare_run.h"

static int run(Invocation *call) {
    SCOPED_BY(tournament_free) Tournament tournament = {.settings = settings_default()};
    CompareRequest request = {.bots = &call->arguments, .settings = call->settings};
    Problem problem;
    bool ok = invocation_read(call, &tournament.settings, &request, &problem) &&
              ((tournament.settings.resume && call->arguments.count == 0) ||
               invocation_expect(call, 2, 2, &problem));
    int exit_code = ok ? compare_run(&tournament, &request) : problem_report(&problem);
    options_release(COMPARE_OPTIONS, &request);
    return exit_code;
}

const Command COMPARE_COMMAND = {
    .name = "compare",
    .arguments = "NEW OLD",
    .summary = "test whether one bot is stronger than another",
    .description = "Plays each deal twice, with the two bots swapped, subtracts the luck of the cards,\n"
                   "and stops as soon as it is sure. Exits with 0 if NEW is stronger, 1 if it is not,\n"
                   "3 if that is still undecided, and 4 if NEW faults. With --games it only measures\n"
                   "the gain, and exits with 0. For your own bots only: one that remembers a deal can\n"
                   "cheat.\n",
    .examples = "  flip7 compare 'stay-at 27' 'stay-at 25'\n"
                "  flip7 compare new.py old.py --no-worse --field racer --field champion\n"
                "  flip7 compare new.py old.py --by-round --games 2000\n"
                "  flip7 compare --resume test.jsonl\n",
    .groups = TAKES_SEATS | TAKES_RULES | TAKES_SEED | TAKES_WORKERS | TAKES_OUT | TAKES_BOTS | TAKES_LOGS |
              TAKES_JSON | TAKES_TIME | TAKES_RESUME,
    .options = COMPARE_OPTIONS,
    .run = run,
};
