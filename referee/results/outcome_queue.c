#include "referee/results/outcome_queue.h"

#include "referee/base/memory.h"

#include <string.h>

static void widen(OutcomeQueue *queue, int64_t game) {
    int64_t size = 2 * (game - queue->next) + 64;
    Outcome **ring = allocate((size_t)size, sizeof(Outcome *));
    for (int64_t slot = 0; slot < queue->size; slot++)
        if (queue->ring[slot])
            ring[queue->ring[slot]->game % size] = queue->ring[slot];
    free(queue->ring);
    queue->ring = ring;
    queue->size = size;
}

void outcome_queue_add(OutcomeQueue *queue, const Outcome *outcome) {
    if (outcome->game < queue->next)
        return;
    if (outcome->game - queue->next >= queue->size)
        widen(queue, outcome->game);
    Outcome *copy = allocate(1, sizeof *copy + outcome->record_length + 1);
    *copy = *outcome;
    copy->record = memcpy(copy + 1, outcome->record, outcome->record_length);
    for (int index = 0; index < copy->fault_count; index++)
        copy->faults[index].detail = NULL;
    Outcome **slot = &queue->ring[outcome->game % queue->size];
    free(*slot);
    *slot = copy;
}

const Outcome *outcome_queue_peek(const OutcomeQueue *queue, int64_t ahead) {
    return ahead < queue->size ? queue->ring[(queue->next + ahead) % queue->size] : NULL;
}

void outcome_queue_pop(OutcomeQueue *queue) {
    if (queue->size > 0) {
        free(queue->ring[queue->next % queue->size]);
        queue->ring[queue->next % queue->size] = NULL;
    }
    queue->next++;
}

void outcome_queue_free(OutcomeQueue *queue) {
    for (int64_t slot = 0; slot < queue->size; slot++)
        free(queue->ring[slot]);
    free(queue->ring);
    *queue = (OutcomeQueue){0};
}
