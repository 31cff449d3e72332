#include "referee/league/league.h"
#include "referee/cli/command.h"

static int run(Invocation *call) {
    Problem problem;
    bool ok = invocation_expect(call, 1, 1, &problem) &&
              league_run(call->arguments.at[0], (LeagueCommandLine){call->settings, call->options}, &problem);
    return exit_code_for(ok, &problem);
}

const Command LEAGUE_COMMAND = {
    .name = "league",
    .arguments = "DIR",
    .summary = "run a contest: take entries, rate them, and publish the standings",
    .description = "Rates whatever is in DIR/submissions, for as long as it runs, and keeps the pages\n"
                   "in DIR/site and the grade sheet in DIR/grades.csv up to date. It can be stopped and\n"
                   "started again at any moment. DIR/entrants.csv may be a class list, as a learning\n"
                   "platform exports it, and DIR/links.csv has each entrant's private link.\n"
                   "DIR/league.json takes each option as a key, and a list of house \"bots\". The league\n"
                   "remembers its deadline. Bots run in the sandbox.\n",
    .examples = "  flip7 league cs101 --serve 0.0.0.0:8443 --tls-cert cert.pem --tls-key key.pem\n"
                "  flip7 league cs101 --import submissions.zip\n"
                "  flip7 league cs101 --once --csv > grades.csv\n",
    .groups = LEAGUE_GROUPS,
    .options = LEAGUE_OPTIONS,
    .run = run,
};
