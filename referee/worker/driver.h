/* Carries questions between games and bots, inside one guarded worker.
 *
 * As many games are open as their bots will sit in. Each waits in the queue of the bot that must answer
 * next. The bots take turns: one gets all its waiting questions in one write and thinks alone, and then
 * those games move on to other queues.
 *
 * When a bot faults in a batch, the answers that came before stand. Any of the other questions may have been
 * the cause, so its next process gets them one at a time, the oldest last. The first to fail takes the fault.
 * If none does, the oldest takes it: a fault always costs a game, batch or no batch. */
#ifndef FLIP7_WORKER_DRIVER_H
#define FLIP7_WORKER_DRIVER_H

#include "referee/roster/field.h"
#include "referee/worker/lineup.h"
#include "referee/worker/think_times.h"

#include <stdatomic.h>

typedef struct {
    bool (*next_fixture)(void *context, Fixture *fixture); /* False when there is none for now. */
    void (*game_over)(void *context, const Table *table);

    /* These may be NULL. */
    void (*question_due)(void *context, const Table *table);
    Move (*ask_person)(void *context, const Table *table); /* MOVE_NONE abandons the games. */
    void (*debug_printed)(void *context, int bot);         /* Once, for a bot that prints on its output. */
    void *context;
} DriverHooks;

/* What it points to must outlive the driver. */
typedef struct {
    WorkerLoop *loop;
    const Field *field; /* Prepared. */
    const Settings *settings;
    const Keys *keys;
    DriverHooks hooks;
    int most_open; /* Games at once. */
    /* So that a slow bot holds up only its own games: the bot that has thought least goes next, and a fixture
     * whose bots are busy is overtaken. Otherwise both go in the order that they came. */
    bool shares_time;
    bool keeps_time; /* Adds up each bot's `time_taken`. */
    Stack stack;
    ThinkTimes *think_times; /* For each bot of the field. May be NULL. */
    bool echoes;             /* Shows the bots' debug output. */
    const atomic_bool *halt; /* Once set, open games are abandoned. May be NULL. */
} DriverPlan;

typedef struct {
    DriverPlan plan;
    Rules rules;
    Lineup bots;
    BotQueue *first_in_line, *last_in_line;
    int64_t time_served; /* The `thought` of the bot that went last. */
    Table *upcoming;     /* Fixtures that wait for a bot to have room, oldest first. */
    int upcoming_count;
    Table *spare_tables;
    int open_games;
    bool is_halted;
    int64_t games_opened;
    Asking *batch;
    Table **batch_tables;
} Driver;

void driver_open(Driver *driver, const DriverPlan *plan);

/* Starts these bots, a few at a time, and waits for each. One that fails has `start_failed` set. */
void driver_greet(Driver *driver, const int *bots, int count);

/* Adds a prepared bot, and takes it over. Its process starts with its first game. */
void driver_join(Driver *driver, int bot, Bot *roster_bot);

/* Plays until no game is open and there is no fixture, or it is halted. */
void driver_play(Driver *driver);

/* Ends the bots, as worker_loop_close does. */
void driver_close(Driver *driver);

#endif
