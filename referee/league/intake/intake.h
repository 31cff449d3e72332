/* Moving each entry along: copied, examined, and seated in place of its author's last version. Each entrant
 * has at most one task, and many run side by side, so a build that hangs holds up nobody else.
 *
 * Where the machine fails, as when its disk is full or a bot that passed no longer starts, nothing is
 * decided. The entrant has a `trouble`, the organiser is told, and it is tried again. */
#ifndef FLIP7_LEAGUE_INTAKE_INTAKE_H
#define FLIP7_LEAGUE_INTAKE_INTAKE_H

#include "referee/league/state.h"

/* Collects the tasks that have ended and starts those that are due, without waiting. */
void intake_step(League *league);

/* Whether all that was handed in has been dealt with, as far as it can be now. */
bool intake_is_quiet(const League *league);

/* Fails if the machine has kept an entry from being taken in. */
bool intake_check_complete(const League *league, Problem *problem);

#endif
