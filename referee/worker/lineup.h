/* The bots of one worker, as they join and leave, each with the games that wait for its answer. */
#ifndef FLIP7_WORKER_LINEUP_H
#define FLIP7_WORKER_LINEUP_H

#include "referee/worker/bot_health.h"
#include "referee/worker/live_bot.h"
#include "referee/worker/table.h"

/* A fault in a batch, while the questions are asked again to find its cause. */
typedef struct {
    const Table *oldest; /* Takes the fault unless another game does first. NULL if there is no such fault. */
    FaultKind kind;
    char *detail;
    int64_t time_lost;
} BatchFault;

typedef struct BotQueue {
    int index;
    LiveBot bot;
    Bot *own_bot; /* For a bot that joined; the others' are the field's. */
    BotHealth health;
    Table *first, *last;
    int waiting, open_games;
    int booked;         /* Its open games, and those that wait to open. */
    int64_t thought;    /* For sharing time. */
    int64_t time_taken; /* By its answers, faults and restarts. */
    int ask_singly;     /* Questions left over from a fault, which go one at a time. */
    BatchFault batch_fault;
    bool start_failed; /* When no question was due; the next one takes the fault. */
    bool debug_reported;
    int64_t exit_due; /* For one that is leaving, once its input has been ended. */
    bool is_in_line;
    struct BotQueue *next; /* In the line of bots that have questions waiting. */
} BotQueue;

static inline void bot_queue_add(BotQueue *queue, Table *table) {
    table->next = NULL;
    if (queue->waiting == 0)
        queue->first = table;
    else
        queue->last->next = table;
    queue->last = table;
    queue->waiting++;
}

static inline Table *bot_queue_take(BotQueue *queue) {
    Table *table = queue->first;
    queue->first = table->next;
    queue->waiting--;
    return table;
}

static inline void bot_queue_put_back(BotQueue *queue, Table *table) {
    if (queue->waiting == 0)
        queue->last = table;
    table->next = queue->first;
    queue->first = table;
    queue->waiting++;
}

/* Zero is empty. */
typedef struct {
    BotQueue **at; /* By the bot's number in the run; NULL once it has left. */
    int count;
    int *leaving;
    int leaving_count;
} Lineup;

/* Adds a bot that has no process yet, as the next number or in the place of one that left. If that one is
 * still finishing its games, it stays instead. `own_bot` is taken over, and may be NULL. */
void lineup_join(Lineup *lineup, int index, LiveBot bot, Bot *own_bot);
void lineup_leave(Lineup *lineup, int index);

/* Ends the input of each leaving bot that has no game left, and frees it once it has exited or had its time
 * to. It never waits. */
void lineup_see_off(Lineup *lineup);

/* No game may be waiting. */
void lineup_free(Lineup *lineup);

#endif
