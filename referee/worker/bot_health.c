#include "referee/worker/bot_health.h"

#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/settings/settings.h"

/* At these rates a bot that times out in one game of ten, at the usual clock, plays on for ever. */
#define EARNED_BY_ANSWER (3 * MILLISECOND)
#define EARNED_BY_CLEAN_GAME (100 * MILLISECOND)

void health_note_answers(BotHealth *health, int count, int64_t elapsed, int64_t move_time) {
    health->good_answers += count;
    health->debt = most_of(0, health->debt - count * EARNED_BY_ANSWER);
    /* Quick to shrink and slow to grow: a bot that answers a batch in one write spends it on one clock. */
    int64_t cost = elapsed / count + 1;
    health->answer_cost = most_of(cost, (7 * health->answer_cost + cost) / 8);
    int64_t fitting = least_of(move_time / 10 / health->answer_cost, 2 * (int64_t)health_batch_limit(health));
    health->batch_limit = (int)most_of(1, least_of(fitting, MAX_AT_ONCE));
}

void health_note_fault(BotHealth *health) {
    health->answers_at_fault[health->faults++ % FAULTS_TO_RETIRE] = health->good_answers;
    int64_t at_oldest = health->answers_at_fault[health->faults % FAULTS_TO_RETIRE];
    health->is_retired |=
        health->faults >= FAULTS_TO_RETIRE && health->good_answers - at_oldest < ANSWERS_TO_REDEEM;
}

void health_note_clean_game(BotHealth *health) {
    health->faults = 0;
    health->debt = most_of(0, health->debt - EARNED_BY_CLEAN_GAME);
}

void health_note_time_lost(BotHealth *health, int64_t time) {
    /* However long the clock, it takes ten faults. */
    health->debt += least_of(time, DEBT_TO_RETIRE / FAULTS_TO_RETIRE);
    health->is_retired |= health->debt >= DEBT_TO_RETIRE;
}
