#include "referee/cli/command.h"
#include "referee/knockout/knockout_run.h"
#include "referee/league/view.h"

enum { DEFAULT_TOP = 8 };

/* The final is played as the league was, unless the command line says otherwise. */
static bool add_finalists(Tournament *tournament, const KnockoutRequest *request, const Invocation *call,
                          Problem *problem) {
    const char *folder = call->arguments.at[0];
    int top = request->top ? (int)request->top : DEFAULT_TOP;
    if (!league_finalists(folder, top, &tournament->field, &tournament->settings, &tournament->secrets,
                          problem))
        return false;
    int count = tournament->field.count;
    if (count < 2)
        return BAD_INPUT(
            problem,
            "%s has %d rated entrant%s, and a final needs two; run `flip7 league --once` on it first", folder,
            count, plural(count));
    if (count < request->top)
        notice("warning: %s has only %d rated entrants, so they all play", folder, count);
    return invocation_read(call, &tournament->settings, NULL, problem);
}

static bool add_field(Tournament *tournament, const KnockoutRequest *request, const Invocation *call,
                      Problem *problem) {
    bool is_new = !tournament->settings.resume;
    if (is_new && call->arguments.count == 1 && is_league_folder(call->arguments.at[0]))
        return add_finalists(tournament, request, call, problem);
    if (is_new && request->top)
        return BAD_INPUT(problem,
                         "--top is for a league's folder; leave it out, and name just the bots that play");
    return field_add_entries(&tournament->field, &call->arguments, NULL, problem) &&
           field_name_all(&tournament->field, problem) &&
           (!is_new || tournament->field.count >= 2 ||
            BAD_INPUT(problem, "a knockout needs two or more bots, or a league's folder, as in:\n%s",
                      call->command->examples));
}

static int run(Invocation *call) {
    SCOPED_BY(tournament_free) Tournament tournament = {.settings = settings_default()};
    KnockoutRequest request = {.settings = call->settings};
    Problem problem;
    bool ok = invocation_read(call, &tournament.settings, &request, &problem) &&
              add_field(&tournament, &request, call, &problem);
    return ok ? knockout_run(&tournament, &request) : problem_report(&problem);
}

const Command KNOCKOUT_COMMAND = {
    .name = "knockout",
    .arguments = "BOT... | DIR",
    .summary = "play a final: duels in a bracket",
    .description = "Plays duels in a bracket, seeded in the order given, with byes for the best. Given\n"
                   "a league's folder, it takes that league's best entrants. The seats alternate, and\n"
                   "a match ends once it is decided. `flip7 report` on its results draws the bracket,\n"
                   "and shows the deciding games on a projector. With --seats, the two bots of a\n"
                   "match hold alternate seats of a larger table.\n",
    .examples = "  flip7 knockout champion racer counter mine.py\n"
                "  flip7 knockout cs101 --top 8 --seats 4 --out final.jsonl\n",
    .groups = TAKES_SEATS | TAKES_RULES | TAKES_SEED | TAKES_WORKERS | TAKES_OUT | TAKES_RESUME | TAKES_BOTS |
              TAKES_LOGS | TAKES_JSON,
    .options = KNOCKOUT_OPTIONS,
    .run = run,
};
