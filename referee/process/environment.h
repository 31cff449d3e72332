/* The variables that a bot or its build starts with. docs/sandbox.md lists those that flip7 adds. */
#ifndef FLIP7_PROCESS_ENVIRONMENT_H
#define FLIP7_PROCESS_ENVIRONMENT_H

#include "referee/process/child.h"

/* Fills launch->env, once launch->memory_mb is set. Later sources win: flip7's defaults, then this process's
 * variables if the launch `inherits` them, then the bot's `own` (NAME=VALUE). */
void environment_set(Launch *launch, const Words *own, bool inherits);

#endif
