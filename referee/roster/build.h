/* Building a bot. A failure has the status EXIT_HOST or STATUS_NO_TOOL where the machine is at fault. */
#ifndef FLIP7_ROSTER_BUILD_H
#define FLIP7_ROSTER_BUILD_H

#include "referee/roster/bot.h"
#include "referee/roster/snapshot.h"
#include "referee/sandbox/sandbox.h"
#include "referee/settings/settings.h"

/* Builds it under `mirror`, or in its own folder if that is NULL. `sandbox` is NULL outside one. */
bool build_run(const Bot *bot, const char *mirror, const Settings *settings, const Sandbox *sandbox,
               Problem *problem);

/* Lays out the snapshot with the output of its build, which is run unless one of these very files is kept. */
bool build_snapshot(Snapshot *snapshot, const Bot *bot, const Settings *settings, const Sandbox *sandbox,
                    Problem *problem);

#endif
