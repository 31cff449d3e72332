/* A scheduler decides what a run plays. It is asked for orders and told outcomes, and does nothing else: it
 * has no input, output or clock. So it can be tested without a process, and a resume rebuilds it by telling
 * it the games of the results file again.
 *
 * Orders are taken well ahead of their outcomes, and outcomes come in whatever order the workers finish them.
 * For --jobs to change nothing, a scheduler that looks at outcomes must take them in an order of its own
 * (see outcome_queue.h), and answer "wait" until those that its next choice rests on are in.
 *
 * Each kind is a struct that starts with a Scheduler. */
#ifndef FLIP7_TOURNAMENT_SCHEDULE_SCHEDULER_H
#define FLIP7_TOURNAMENT_SCHEDULE_SCHEDULER_H

#include "referee/results/outcome.h"

/* One game to play. */
typedef struct {
    int64_t number; /* Once in a run. Bots see it, so it must not give the deal away. */
    int64_t block;  /* Fixtures that belong together, and are ordered one after another. */
    int64_t deal;   /* Which cards; below 2^32. */
    int bots[MAX_SEATS];
    uint32_t judged_seats;   /* Whose `luck` to measure together, as a bit for each seat. */
    bool measures_seat_luck; /* Also each seat's own. Luck is measured from the end of the prefix. */

    /* The start of an unfinished game's record, without forfeits, to go on from. It need only last until the
     * scheduler is next called. */
    const char *prefix;
    size_t prefix_length;
    bool is_round_only; /* Play stops at the end of the round that the prefix has come to. */
} Fixture;

typedef enum {
    ORDER_PLAY,
    ORDER_JOIN,  /* A bot that has left, or the next number after all the run's bots so far. */
    ORDER_LEAVE, /* Its processes end once the fixtures ordered so far are played. */
} OrderKind;

typedef struct {
    OrderKind kind;
    int bot;         /* To join or leave. */
    Fixture fixture; /* To play. */
} Order;

typedef enum {
    SCHEDULER_ORDER,
    SCHEDULER_WAIT, /* Nothing now; it will be asked again. */
    SCHEDULER_DONE, /* Nothing ever. The run ends when what has been ordered is played. */
} SchedulerAnswer;

typedef struct Scheduler Scheduler;
struct Scheduler {
    SchedulerAnswer (*next)(Scheduler *scheduler, Order *order);

    /* The outcome lasts only for the call. NULL for a scheduler that needs none. */
    void (*tell)(Scheduler *scheduler, const Outcome *outcome);

    /* Set once no further outcome is wanted: the run ends at once, and games in play are dropped. */
    bool is_decided;
};

#endif
