/* A run in the page: the referee's schedulers, tables and tallies, with no processes. There is one at a time.
 * Bundled bots move at once. JavaScript carries the lines of the others, which are called guests. */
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
    HouseBot house;
    Capabilities capabilities;
    int generation; /* How many times it has been greeted. */
    bool is_ready;
    int64_t id;                    /* Of its latest question. */
    Table *asked;                  /* Where its answer is due, or NULL. */
    Table *waiting, *last_waiting; /* Where it is yet to be asked. */
    Text unsent;
} PageBot;

typedef struct {
    Setup setup;
    Keys keys;
    int move_ms;
    Words names;
    PageBot bots[MOST_BOTS];

    Scheduler *scheduler; /* One of the next two. */
    RoundRobin round_robin;
    MirrorPairs pairs;
    Comparison comparison;
    int64_t planned;
    bool is_all_ordered;

    Table *tables, *free_tables;
    int table_count;

    Run tally;
    Outcome *outcomes; /* In the order that they ended. Their records and faults are owned. */
    Text said;         /* What the latest call returned. */
} PageRun;

extern PageRun page_run;

#endif
