/* A run in the page: the referee's schedulers, table and tallies, with no processes. A bot that is not
 * bundled is a guest. Each guest's sandbox has an engine that plays that guest's games (play_run.c), and an
 * engine outside checks and counts their records (findings.c). An engine holds one run at a time. */
#ifndef FLIP7_WEB_ENGINE_PAGE_RUN_H
#define FLIP7_WEB_ENGINE_PAGE_RUN_H

#include "referee/compare/comparison.h"
#include "referee/standings/run_tally.h"
#include "referee/tournament/schedule/round_robin.h"
#include "referee/worker/reply.h"
#include "web/engine/house_bots.h"
#include "web/engine/request.h"

enum { MOST_BOTS = 32 };

typedef struct {
    Setup setup;
    Keys keys;
    Words names;
    HouseBot bots[MOST_BOTS];
    bool is_comparison;
    RoundRobin round_robin;
    MirrorPairs pairs;
    int64_t planned;
    Table table;

    /* For playing. */
    int guest, move_ms;
    int64_t next_game, id;
    Capabilities capabilities;
    bool is_ready, is_table_open;
    Text unsent, said;
    cJSON *finished; /* The games that have not been reported. */

    /* For counting. */
    Run tally;
    Comparison comparison;
    Outcome *outcomes; /* In the order that they came. Their records are owned. */
} PageRun;

extern PageRun page_run;

void page_run_fixture(PageRun *run, int64_t game, Fixture *fixture);

cJSON *json_from_seated_game(int64_t game, const char *record, const int *bots, int seats);

#endif
