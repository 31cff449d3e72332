/* A lone script runs in the current folder. If that holds another file with the name of one beside the
 * script, nobody can know which of the two it opens. */
#ifndef FLIP7_ROSTER_SHADOWS_H
#define FLIP7_ROSTER_SHADOWS_H

#include "referee/roster/field.h"

/* Refuses such a field, once it is prepared, and gives the command that runs each bot in its own folder. */
bool shadows_check(const Field *field, Problem *problem);

#endif
