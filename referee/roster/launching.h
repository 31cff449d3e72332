/* From a resolved bot to the processes that build it and play it. `sandbox` is NULL outside one. */
#ifndef FLIP7_ROSTER_LAUNCHING_H
#define FLIP7_ROSTER_LAUNCHING_H

#include "referee/roster/bot.h"
#include "referee/sandbox/sandbox.h"
#include "referee/settings/settings.h"

/* Runs its build to the end. */
bool launching_build(const Bot *entrant, const Settings *settings, const Sandbox *sandbox,
                     Problem *problem);

/* Sets `launch`, and `kept` if it has code to watch. */
void launching_set(Bot *entrant, const Settings *settings, const Sandbox *sandbox);

#endif
