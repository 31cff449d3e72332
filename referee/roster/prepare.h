/* Getting a field ready to play: snapshots, builds, versions, logs and the sandbox. */
#ifndef FLIP7_ROSTER_PREPARE_H
#define FLIP7_ROSTER_PREPARE_H

#include "referee/roster/field.h"
#include "referee/sandbox/sandbox.h"
#include "referee/settings/settings.h"

/* What it points to must outlive it. */
typedef struct {
    const Settings *settings;
    Sandbox sandbox; /* Open only if the settings ask for one. */
    const char
        *state; /* The folder for each bot's $FLIP7_STATE. While NULL, they do not outlast the process. */
} Preparer;

/* Close it even if this fails. */
bool preparer_open(Preparer *preparer, const Settings *settings, Problem *problem);
void preparer_close(Preparer *preparer);

/* Prepares one named bot, or marks it broken and fails with the cause. The status is then EXIT_HOST if the
 * machine is at fault, as by a full disk or a missing compiler. While another prepared bot has the same
 * files, they are neither built nor read again, so that variants of one bot cost next to nothing. */
bool preparer_prepare(const Preparer *preparer, Bot *bot, Problem *problem);

/* Sets each bot's launch and version, or marks it broken; without --skip-broken it then fails. `secrets` are
 * the files that no sandboxed bot may read, besides the logs. */
bool preparer_prepare_field(const Preparer *preparer, Field *field, const Words *secrets, Problem *problem);

/* The same with a preparer of its own. */
bool field_prepare(Field *field, const Settings *settings, const Words *secrets, Problem *problem);

/* Fails if any bot is broken, naming each with its cause. */
bool field_check_unbroken(const Field *field, Problem *problem);

#endif
