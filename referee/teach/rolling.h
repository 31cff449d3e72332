/* Rollouts on every processor, with a status line. Interrupts are deferred from the first call on, so that
 * Ctrl-C leaves the caller with the trials so far; rolling_exit_code then says so. */
#ifndef FLIP7_TEACH_ROLLING_H
#define FLIP7_TEACH_ROLLING_H

#include "engine/model/rollout.h"
#include "referee/settings/settings.h"

/* The option that asks for them, for a table of a command's own. */
#define ROLLOUTS_OPTION(offset, text)                                                                        \
    { "rollouts", &OPTION_NUMBER, offset, "N", text, 1, MOST_ROLLOUTS, 0 }

/* Refuses --seed and --jobs without rollouts, and fills them in. */
bool rolling_settle(Settings *settings, int64_t trials, Problem *problem);

/* Plays out every move of the question, by the settings' seed and jobs. `what` starts the status line. The
 * caller frees the result, which has fewer trials, perhaps none, after an interrupt. */
Rollouts *rolling_run(const Game *game, int64_t trials, const Settings *settings, const char *what);

/* After the answer is printed. */
int rolling_exit_code(void);

#endif
