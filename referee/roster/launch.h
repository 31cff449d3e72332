/* From a resolved bot to the process that plays it. */
#ifndef FLIP7_ROSTER_LAUNCH_H
#define FLIP7_ROSTER_LAUNCH_H

#include "referee/roster/bot.h"
#include "referee/sandbox/sandbox.h"

/* Sets `launch`. `state` is its $FLIP7_STATE, or NULL. `sandbox` is NULL outside one. */
bool bot_set_launch(Bot *bot, int64_t memory_mb, const char *state, const Sandbox *sandbox, Problem *problem);

#endif
