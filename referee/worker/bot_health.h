/* What a worker remembers of how a bot has behaved: how fast it answers, and how often it faults.
 *
 * A bot is retired in two cases. It is broken if it faults again and again with next to no good play between.
 * It is too costly if the time lost to its faults, less what its good play has earned back, passes a limit;
 * that catches a bot which plays well for some rounds of each game and then hangs. */
#ifndef FLIP7_WORKER_BOT_HEALTH_H
#define FLIP7_WORKER_BOT_HEALTH_H

#include "referee/base/now.h"

#include <stdbool.h>

enum { FAULTS_TO_RETIRE = 10, ANSWERS_TO_REDEEM = 100 };

#define DEBT_TO_RETIRE (40 * SECOND)

/* Zero is a bot not yet seen. */
typedef struct {
    int batch_limit;
    int64_t answer_cost;
    int64_t good_answers;
    int64_t faults;                             /* Since its last clean game. */
    int64_t answers_at_fault[FAULTS_TO_RETIRE]; /* `good_answers` at each of the latest. */
    int64_t debt;                               /* Time lost to its faults, and not yet earned back. */
    bool is_retired;
} BotHealth;

/* How many questions it can be sent at once, so that a batch takes about a tenth of the move time. */
static inline int health_batch_limit(const BotHealth *health) {
    return health->batch_limit ? health->batch_limit : 1;
}

void health_note_answers(BotHealth *health, int count, int64_t elapsed, int64_t move_time);
void health_note_fault(BotHealth *health);
void health_note_clean_game(BotHealth *health);

/* What a fault cost. */
void health_note_time_lost(BotHealth *health, int64_t time);

#endif
