#include "referee/worker/bot_health.h"

#include "referee/base/now.h"
#include "referee/settings/settings.h"

void conduct_note_answers(Conduct *conduct, int count, int64_t elapsed, int64_t move_time) {
    conduct->good_answers += count;
    /* Quick to shrink and slow to grow: a bot that answers a batch in one write spends it on one clock. */
    int64_t cost = elapsed / count + 1;
    conduct->answer_cost = most_of(cost, (7 * conduct->answer_cost + cost) / 8);
    int64_t fitting =
        least_of(move_time / 10 / conduct->answer_cost, 2 * (int64_t)conduct_batch_limit(conduct));
    conduct->batch_limit = (int)most_of(1, least_of(fitting, MAX_AT_ONCE));
}

void conduct_note_fault(Conduct *conduct) {
    conduct->answers_at_fault[conduct->faults++ % FAULTS_TO_RETIRE] = conduct->good_answers;
    int64_t at_oldest = conduct->answers_at_fault[conduct->faults % FAULTS_TO_RETIRE];
    conduct->is_retired =
        conduct->faults >= FAULTS_TO_RETIRE && conduct->good_answers - at_oldest < ANSWERS_TO_REDEEM;
}
