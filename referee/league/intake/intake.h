/* Moving each entry along: copied, examined, and seated in place of its author's last version. Each entrant
 * has at most one task, and many run side by side, so a build that hangs holds up nobody else. */
#ifndef FLIP7_LEAGUE_INTAKE_INTAKE_H
#define FLIP7_LEAGUE_INTAKE_INTAKE_H

#include "referee/league/state.h"

/* Collects the tasks that have ended and starts those that are due, without waiting. A league that is to go
 * on running tries again later where the machine failed, and does not fail itself. */
bool intake_step(League *league, Problem *problem);

/* Whether all that was handed in has been dealt with, as far as it can be now. */
bool intake_is_quiet(const League *league);

#endif
