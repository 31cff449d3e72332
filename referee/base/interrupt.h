/* Ctrl-C, SIGTERM and a hang-up. They end the program with 128 plus the signal, at once unless deferred. */
#ifndef FLIP7_BASE_INTERRUPT_H
#define FLIP7_BASE_INTERRUPT_H

#include <stdbool.h>

void interrupt_install(void);
void interrupt_ignore(void);

/* While deferred, a signal is only noted, for the caller to wind up. */
void interrupt_defer(bool deferred);

/* The signal noted, or 0. */
int interrupt_signal(void);

#endif
