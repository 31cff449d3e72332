/* Standard input, a key at a time, whether it is a terminal or not.
 *
 * The worker reads the keys, but it can be killed at any moment, so the referee's own process puts the
 * terminal back: at the end, and at Ctrl-Z. The worker takes the terminal again whenever it finds
 * itself in the foreground with the mode undone, which covers every way of being stopped and continued. */
#ifndef FLIP7_TEACH_KEYBOARD_H
#define FLIP7_TEACH_KEYBOARD_H

#include "referee/process/worker_loop.h"

/* For the referee, before and after the worker runs. */
void keyboard_remember(void);
void keyboard_restore(void);

enum {
    KEY_END = -1,     /* The input has ended, or Ctrl-D was pressed. */
    KEY_RESUMED = -2, /* The terminal is back from the shell, which may have written over the prompt. */
    KEY_SPECIAL = -3, /* An arrow, a function key or the like. */
};

/* For the worker, as it starts. Turns off a terminal's echo and its wait for Enter. */
void keyboard_take(void);

/* Runs the worker's loop until there is a key. Returns its byte, or one of the above. */
int keyboard_next(WorkerLoop *loop);

bool keyboard_is_terminal(void);

#endif
