/* Carries questions between games and bots, inside one guarded worker.
 *
 * As many games are open as their bots will sit in. Each waits in the queue of the bot that must answer
 * next. The bots take turns: one gets all its waiting questions in one write and thinks alone, and then
 * those games move on to other queues. */
#ifndef FLIP7_MATCH_DRIVER_H
#define FLIP7_MATCH_DRIVER_H

#include "referee/roster/field.h"
#include "referee/worker/bot.h"
#include "referee/worker/bot_health.h"
#include "referee/worker/table.h"

#include <stdatomic.h>

typedef struct {
    bool (*next_fixture)(void *context, Fixture *fixture); /* False when there are no more. */
    void (*game_over)(void *context, const Table *table);

    /* These may be NULL. */
    void (*question_due)(void *context, const Table *table);
    Move (*ask_person)(void *context, const Table *table); /* MOVE_NONE abandons the games. */
    void (*debug_printed)(void *context, int bot);         /* Once, for a bot that prints on its output. */
    void *context;
} DriverHooks;

/* What it points to must outlive the driver. */
typedef struct {
    Host *host;
    const Field *field; /* Prepared. */
    const Settings *settings;
    const Keys *keys;
    DriverHooks hooks;
    int most_open; /* Games at once. */
    Stack stack;
    bool echoes;             /* Shows the bots' debug output. */
    const atomic_bool *halt; /* Once set, open games are abandoned. May be NULL. */
} DriverPlan;

/* A bot, and the games that wait for it. */
typedef struct Lane {
    Bot bot;
    Conduct conduct;
    Table *first, *last;
    int waiting, open_games;
    int ask_singly;    /* Questions left over from a fault, which go one at a time. */
    bool start_failed; /* When no question was due; the next one takes the fault. */
    bool debug_reported;
    bool is_queued;
    struct Lane *next;
} Lane;

typedef struct {
    DriverPlan plan;
    Rules rules;
    Lane *lanes; /* By bot. */
    Lane *first_queued, *last_queued;
    Table *spare_tables;
    int open_games;
    Fixture upcoming;
    bool has_upcoming, is_halted;
    int64_t games_opened;
    Asking *batch;
    Table **batch_tables;
} Driver;

void driver_open(Driver *driver, const DriverPlan *plan);

/* Starts these bots, a few at a time, and waits for each. One that fails has `start_failed` set. */
void driver_greet(Driver *driver, const int *bots, int count);

/* Plays until there are no more fixtures, or it is halted. */
void driver_play(Driver *driver);

/* Ends the bots, as host_close does. */
void driver_close(Driver *driver);

#endif
