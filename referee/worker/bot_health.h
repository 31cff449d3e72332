/* What a worker remembers of how a bot has behaved: how fast it answers, and how often it faults. */
#ifndef FLIP7_MATCH_CONDUCT_H
#define FLIP7_MATCH_CONDUCT_H

#include <stdbool.h>
#include <stdint.h>

enum { FAULTS_TO_RETIRE = 10, ANSWERS_TO_REDEEM = 100 };

/* Zero is a bot not yet seen. */
typedef struct {
    int batch_limit;
    int64_t answer_cost;
    int64_t good_answers;
    int64_t faults;                             /* Since its last clean game. */
    int64_t answers_at_fault[FAULTS_TO_RETIRE]; /* `good_answers` at each of the latest. */
    bool is_retired;
} Conduct;

/* How many questions it can be sent at once, so that a batch takes about a tenth of the move time. */
static inline int conduct_batch_limit(const Conduct *conduct) {
    return conduct->batch_limit ? conduct->batch_limit : 1;
}

void conduct_note_answers(Conduct *conduct, int count, int64_t elapsed, int64_t move_time);
void conduct_note_fault(Conduct *conduct);

static inline void conduct_note_clean_game(Conduct *conduct) {
    conduct->faults = 0;
}

#endif
