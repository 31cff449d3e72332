#include "referee/report/faults.h"

#include "referee/base/memory.h"
#include "referee/base/program.h"
#include "referee/report/questions.h"

#include <stdio.h>

enum { MOST_IN_FULL = 3 };

static void add_command(Text *out, const Reader *reader, const char *bot) {
    char game[24];
    snprintf(game, sizeof game, "%lld", (long long)reader->outcome.game);
    program_command(out, "replay", reader->path, "--game", game, "--questions", "--bot", bot, NULL);
    text_add(out, " | ");
    program_command(out, "check", "--ask", "-", "--from", reader->path, NULL);
    if (bot[0] == '-')
        program_add_word(out, "--");
    program_add_word(out, bot);
}

static void report_in_full(const Reader *reader, int index) {
    const Outcome *outcome = &reader->outcome;
    const SeatFault *fault = &outcome->faults[index];
    const char *bot = reader->header.field.at[outcome->bots[fault->seat]].name;
    Rules rules = settings_rules(&reader->header.settings);
    Replay replay;
    replay_start(&replay, &rules, outcome);
    for (Step step; (step = replay_peek(&replay, outcome)).kind != STEP_FORFEIT || replay.forfeits < index;)
        replay_apply(&replay, step);

    Asker asker;
    Text report = {0};
    asker_init(&asker, &reader->header);
    text_printf(&report, "%s forfeits game %lld (%s): %s\n  The question: ", bot, (long long)outcome->game,
                fault_name(fault->kind), fault->detail);
    asker_write(&asker, outcome, &replay, &report);
    text_add(&report, "\n  To see it again: ");
    add_command(&report, reader, bot);
    notice("%s", report.at);
    text_free(&report);
}

void faults_report(FaultReports *reports, const Reader *reader) {
    const Outcome *outcome = &reader->outcome;
    if (!reports->reported)
        reports->reported = allocate((size_t)reader->header.field.count, sizeof *reports->reported);
    for (int index = 0; index < outcome->fault_count; index++) {
        FaultKind kind = outcome->faults[index].kind;
        int bot = outcome->bots[outcome->faults[index].seat];
        const char *name = reader->header.field.at[bot].name;
        int earlier = reports->reported[bot][kind];
        reports->reported[bot][kind] += earlier <= MOST_IN_FULL;
        if (kind == FAULT_RETIRED && earlier == 0)
            notice("%s is retired after too many faults, and forfeits its remaining games", name);
        else if (kind != FAULT_RETIRED && earlier < MOST_IN_FULL)
            report_in_full(reader, index);
        else if (kind != FAULT_RETIRED && earlier == MOST_IN_FULL)
            notice("%s has more faults of the kind %s; they are in the results file, and not shown here",
                   name, fault_name(kind));
    }
}

void faults_free(FaultReports *reports) {
    free(reports->reported);
    *reports = (FaultReports){0};
}
