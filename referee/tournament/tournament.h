/* What `run` and `compare` share: from a field of bots to games in a results file, and their tally. */
#ifndef FLIP7_CLI_CONTEST_H
#define FLIP7_CLI_CONTEST_H

#include "referee/report/faults.h"
#include "referee/report/progress.h"
#include "referee/results/writer.h"
#include "referee/worker/pool.h"

typedef struct Contest Contest;

/* Zero it and set what comes before `skipped`. */
struct Contest {
    ScheduleKind kind;
    Settings settings;
    Field field;           /* Named. */
    Words secrets;         /* Files to keep from sandboxed bots, besides the results and the logs. */
    cJSON *extra_settings; /* For the header; may be NULL. */

    /* After each game is written; the reader holds it. False halts the play. */
    bool (*on_game)(Contest *contest, const Reader *reader);
    /* Often; `progress_is_due` says when to show progress. False halts the play. */
    bool (*on_tick)(Contest *contest);
    void *context;

    Field skipped;
    Schedule schedule;
    Pool pool;
    Writer writer; /* A resume opens this, and reads the league, before the contest starts. */
    League league;
    int64_t planned; /* Games, counting only this shard's. */
    Progress progress;
    FaultReports fault_reports;
    Problem *problem;
    bool has_failed;
};

/* Builds the bots and finds their versions. */
bool contest_prepare(Contest *contest, Problem *problem);

/* Greets every bot, and only then creates the results file or amends the one being resumed. */
bool contest_start(Contest *contest, Problem *problem);

/* Whatever it returns, no process is left; and the league matches the file unless `has_failed`. */
bool contest_play(Contest *contest, Problem *problem);

void contest_free(Contest *contest);

/* Rounds up to whole blocks. */
static inline int64_t whole_blocks(int64_t games, int block_size) {
    int64_t rounded = (games + block_size - 1) / block_size * block_size;
    return rounded > MAX_GAMES ? rounded - block_size : rounded;
}

#endif
