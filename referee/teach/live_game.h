/* One game, told as it happens, between bots and people. */
#ifndef FLIP7_TEACH_EXHIBITION_H
#define FLIP7_TEACH_EXHIBITION_H

#include "referee/settings/settings.h"
#include "referee/worker/table.h"

/* Refuses a stack that the deck cannot supply before its first shuffle. What comes after that depends on
 * the play, so it is checked as it is drawn. */
bool exhibition_check_stack(Stack stack, const Pile *deck, Problem *problem);

/* Seats the prepared field in its order, and plays. Reports its own problems, and returns the exit code. */
int exhibition_play(Field *field, const Settings *settings, Stack stack);

#endif
