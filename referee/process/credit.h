/* How much of a stretch of time a bot spent waiting for processors that others held. Pure arithmetic. */
#ifndef FLIP7_PROCESS_CREDIT_H
#define FLIP7_PROCESS_CREDIT_H

#include "referee/process/platform.h"

/* What one thread did in the stretch. */
typedef struct {
    int64_t ran, waited;
} Stint;

/* `referee_waited` is how long the referee itself waited while the bot depended on it. */
int64_t credit_for_waiting(const Stint *threads, int count, int64_t referee_waited, int64_t stretch,
                           int processors);

#endif
