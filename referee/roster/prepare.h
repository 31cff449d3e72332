/* Getting a field ready to play: builds, versions, logs and the sandbox. */
#ifndef FLIP7_ROSTER_PREPARE_H
#define FLIP7_ROSTER_PREPARE_H

#include "referee/roster/field.h"
#include "referee/sandbox/sandbox.h"
#include "referee/settings/settings.h"

/* Sets each bot's launch and version, or marks it broken; without --skip-broken it stops at the first
 * such bot, and fails. `secrets` are the files that no sandboxed bot may read, besides the logs. */
bool field_prepare(Field *field, const Settings *settings, const Words *secrets, Problem *problem);

/* For bots that come one at a time, as those that join a run do. `settings` must outlive it. */
typedef struct {
    const Settings *settings;
    Sandbox sandbox; /* Open only if the settings ask for one. */
} Preparer;

/* Close it even if this fails. */
bool preparer_open(Preparer *preparer, const Settings *settings, Problem *problem);
void preparer_close(Preparer *preparer);

/* Prepares one named bot, or marks it broken and fails with the cause. While another prepared entrant has
 * the same files, they are neither built nor read again, so that variants of one bot cost next to nothing. */
bool preparer_prepare(const Preparer *preparer, Bot *entrant, Problem *problem);

/* Fails if any bot is broken, naming each with its cause. */
bool field_check_unbroken(const Field *field, Problem *problem);

#endif
