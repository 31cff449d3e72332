/* Getting a field ready to play: builds, versions, logs and the sandbox. */
#ifndef FLIP7_FIELD_PREPARE_H
#define FLIP7_FIELD_PREPARE_H

#include "referee/roster/field.h"
#include "referee/settings/settings.h"

/* Sets each bot's launch and version, or marks it broken; without --skip-broken it stops at the first
 * such bot, and fails. `secrets` are the files that no sandboxed bot may read, besides the logs. */
bool field_prepare(Field *field, const Settings *settings, const Words *secrets, Problem *problem);

/* Fails if any bot is broken, naming each with its cause. */
bool field_check_unbroken(const Field *field, Problem *problem);

#endif
