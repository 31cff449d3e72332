/* Takes outcomes in any order, and gives them back in the order of their numbers. Zero is empty, and starts
 * at game 0. */
#ifndef FLIP7_RESULTS_OUTCOME_QUEUE_H
#define FLIP7_RESULTS_OUTCOME_QUEUE_H

#include "referee/results/outcome.h"

typedef struct {
    Outcome **ring; /* By game number. */
    int64_t size;
    int64_t next; /* The number of the game that is due. */
} OutcomeQueue;

/* Keeps a copy, without the details of its faults. A game before `next` is ignored. */
void outcome_queue_add(OutcomeQueue *queue, const Outcome *outcome);

/* Game `next + ahead`, or NULL if it has not come. */
const Outcome *outcome_queue_peek(const OutcomeQueue *queue, int64_t ahead);

/* Drops the game that is due. */
void outcome_queue_pop(OutcomeQueue *queue);
void outcome_queue_free(OutcomeQueue *queue);

#endif
