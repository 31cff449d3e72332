#include "referee/tournament/faults.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/program.h"
#include "referee/narrate/questions.h"

enum { MOST_IN_FULL = 3 };

static void add_command(Text *out, const Reader *reader, const char *bot) {
    program_replay_command(out, reader->path, reader->outcome.game);
    text_add(out, " --questions --bot");
    program_add_word(out, bot);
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
    SCOPED_TEXT report = {0};
    asker_init(&asker, &reader->header);
    text_printf(&report, "%s forfeits game %lld (%s): %s\n  The question: ", bot, (long long)outcome->game,
                fault_name(fault->kind), fault->detail);
    asker_write(&asker, outcome, &replay, &report);
    text_add(&report, "\n  To see it again: ");
    add_command(&report, reader, bot);
    notice("%s", report.at);
}

static ToldOfBot *told_of(FaultReports *reports, int bot) {
    while (reports->count <= bot)
        APPEND(reports->told, reports->count, (ToldOfBot){0});
    return &reports->told[bot];
}

void faults_report_debug(FaultReports *reports, const Reader *reader, int bot) {
    ToldOfBot *told = told_of(reports, bot);
    if (!told->debug_lines)
        notice("warning: %s prints lines that are not answers on its standard output. They go to its log "
               "(see --logs); standard error is the place for them",
               reader->header.field.at[bot].name);
    told->debug_lines = true;
}

void faults_report(FaultReports *reports, const Reader *reader) {
    const Outcome *outcome = &reader->outcome;
    for (int index = 0; index < outcome->fault_count; index++) {
        FaultKind kind = outcome->faults[index].kind;
        int bot = outcome->bots[outcome->faults[index].seat];
        const char *name = reader->header.field.at[bot].name;
        int earlier = told_of(reports, bot)->faults[kind];
        told_of(reports, bot)->faults[kind] += earlier <= MOST_IN_FULL;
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
    free(reports->told);
    *reports = (FaultReports){0};
}
