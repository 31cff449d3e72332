/* One game in play, with its dealer, its record and its seats' clocks. */
#ifndef FLIP7_WORKER_TABLE_H
#define FLIP7_WORKER_TABLE_H

#include "engine/game/recorded_game.h"
#include "referee/results/feed.h"
#include "referee/tournament/schedule/dealing.h"
#include "referee/tournament/schedule/scheduler.h"

/* Cards to draw before the dealer's. */
typedef struct {
    const Card *cards;
    int count;
} Stack;

/* How much of the game one bot's process has been told. */
typedef struct {
    int generation;
    Feed feed;
} Follower;

typedef struct Table {
    RecordedGame play;
    Dealer dealer;
    int32_t last_round; /* Play stops when it is over. */
    Stack stack;
    struct Table *next; /* In whichever queue holds it. */
    uint32_t answered;  /* The seats that have given an answer. */
    int64_t think[MAX_SEATS], bank[MAX_SEATS];
    Fixture fixture; /* Its prefix is now in the record. */
    int fault_count;
    SeatFault faults[MAX_SEATS]; /* The details are owned. */
    Follower *followers;         /* By a bot's first seat; NULL until one wants events. */
} Table;

/* `table` is zeroed, or has been closed. */
void table_open(Table *table, const Fixture *fixture, const Keys *keys, const Rules *rules, int seats);

/* Deals until a bot must be asked (true), or the fixture is played. */
bool table_play_on(Table *table);

void table_move(Table *table, Move move);
void table_forfeit(Table *table, int seat, FaultKind kind, const char *detail);

/* The seats that a bot holds, as bits. */
uint32_t table_seats_of(const Table *table, int bot);

/* Appends the events that this process of the bot has not had. */
void table_tell_events(Table *table, int bot, int generation, Text *out);

/* The game so far. It points into the table. */
void table_outcome(const Table *table, Outcome *outcome);

/* Adds the luck that the fixture asks for to the table's outcome. */
void table_measure_luck(const Table *table, Outcome *outcome);

/* Keeps the record's memory for the next game. */
void table_close(Table *table);

/* Closes it, and frees that too. */
void table_free(Table *table);

#endif
