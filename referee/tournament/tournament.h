/* One run from start to end, whatever its kind: from a field of bots and a scheduler to games in a results
 * file, and their tally. A command calls tournament_prepare, tournament_start and tournament_play in turn. */
#ifndef FLIP7_TOURNAMENT_TOURNAMENT_H
#define FLIP7_TOURNAMENT_TOURNAMENT_H

#include "referee/results/writer.h"
#include "referee/tournament/catch_up.h"
#include "referee/tournament/faults.h"
#include "referee/tournament/progress.h"
#include "referee/tournament/state_folder.h"
#include "referee/worker/pool.h"

typedef struct Tournament Tournament;

/* Zero it and set what comes before `skipped`. */
struct Tournament {
    const RunKind *kind;
    Settings settings;
    Field field;           /* Named: the bots that are there at the start. */
    Words secrets;         /* Files to keep from sandboxed bots, besides the results and the logs. */
    cJSON *extra_settings; /* The command's own, for the header; may be NULL. */
    int most_bots;         /* At one time, if joining can make them more than the field. */
    bool shares_time;      /* A slow bot holds up only its own games; see worker/driver.h. */
    bool hides_faults;     /* They are in the results file, and the command speaks of them itself. */

    /* Sets `scheduler` for this field, `settings.games` and `settings.seats`, and `planned`. It is called
     * again if --skip-broken shortens the field, with the settings as they were before. */
    void (*lay_out)(Tournament *tournament);

    /* The prepared bot for an order to join, which need only last until the next call; NULL ends the run. A
     * resume asks again for every bot that had joined. The hook is not needed where no bot joins. */
    const Bot *(*provide_bot)(Tournament *tournament, int bot, Problem *problem);

    /* Whether a game's line may be written. False drops it, and halts the play. May be NULL. */
    bool (*admits)(Tournament *tournament, const char *line, size_t length);

    /* After each new game is written, and the scheduler told. False halts the play. May be NULL. */
    bool (*on_game)(Tournament *tournament, const Reader *reader);

    /* Often; `progress_is_due` says when to show progress. False halts the play. May be NULL. */
    bool (*on_tick)(Tournament *tournament);
    void *context;

    Field skipped;
    Scheduler *scheduler;
    int64_t planned; /* Games at most, counting only this shard's. */

    /* Set by --max-seconds or a hook: no new block is ordered, and the run ends once the others are played.
     */
    bool is_wrapping_up;
    bool was_cut_short; /* That left something unordered. */
    int64_t latest_block;

    StateFolder state;
    CatchUp orders;
    Pool pool;
    ThinkTimes *think_times; /* May be set before the start: shared memory, with one for each bot. */
    Writer writer;           /* A resume opens this, and reads the results, before the tournament starts. */
    ResultSet results;
    Progress progress;
    FaultReports fault_reports;
    Problem *problem;
    bool has_failed;
};

/* Builds the bots and finds their versions. */
bool tournament_prepare(Tournament *tournament, Problem *problem);

/* Greets every bot, and only then creates the results file or amends the one being resumed. */
bool tournament_start(Tournament *tournament, Problem *problem);

/* Only the second half, for a command that plays its games itself. */
bool tournament_open_results(Tournament *tournament, Problem *problem);

/* Whatever it returns, no process is left; and the results match the file unless `has_failed`. */
bool tournament_play(Tournament *tournament, Problem *problem);

/* Checks and tallies a line as a reader would, and queues it for the results file. It has no line break. */
ReadResult tournament_append(Tournament *tournament, const char *line, size_t length, Problem *problem);

/* Adds a `note` line of the command's own to the results file, and deletes `note`. It is for what a resume
 * must know beyond the games, and is then among the header's `notes`. */
bool tournament_note(Tournament *tournament, cJSON *note, Problem *problem);

/* Appends the command that goes on with the run. */
void tournament_resume_command(const Tournament *tournament, Text *command);

/* Ends a run whose answer has been printed: if it failed or was cut short, says why and how to go on. `ok`
 * and `problem` are tournament_play's. Returns the exit code. */
int tournament_finish(const Tournament *tournament, bool ok, const Problem *problem);

void tournament_free(Tournament *tournament);

static inline bool tournament_is_resumed(const Tournament *tournament) {
    return tournament->results.run_count > 0;
}

/* The reader of the results file, at its end. */
static inline const Reader *tournament_reader(const Tournament *tournament) {
    return &tournament->results.sources[0]->reader;
}

/* Rounds up to whole blocks. */
static inline int64_t whole_blocks(int64_t games, int block_size) {
    int64_t rounded = (games + block_size - 1) / block_size * block_size;
    return rounded > MAX_GAMES ? rounded - block_size : rounded;
}

#endif
