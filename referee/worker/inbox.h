/* A worker's end of its orders. It keeps a reserve of fixtures, about as many as it opened in the last tenth
 * of a second or two: enough to play on while the referee is busy, and few enough that the workers finish a
 * run together. */
#ifndef FLIP7_WORKER_INBOX_H
#define FLIP7_WORKER_INBOX_H

#include "referee/process/worker_loop.h"
#include "referee/worker/messages.h"

/* Set `loop`, and zero the rest. */
typedef struct {
    WorkerLoop *loop;
    size_t taken;  /* How much of the loop's bytes has been read. */
    int reserve;   /* Fixtures asked for and not yet taken. */
    int recent[2]; /* Fixtures taken in this period, and in the one before. */
    int64_t period;
} Inbox;

/* The next message, if it has come. It lasts until the loop next runs. */
bool inbox_take(Inbox *inbox, Message *message);

bool inbox_has_message(const Inbox *inbox);

/* How many more fixtures to ask for now; usually none, so that requests are few and large. */
int inbox_request(Inbox *inbox);

#endif
