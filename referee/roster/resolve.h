/* From a command as typed to the program that runs. */
#ifndef FLIP7_ROSTER_RESOLVE_H
#define FLIP7_ROSTER_RESOLVE_H

#include "referee/roster/entrant.h"
#include "referee/roster/language.h"

/* Sets `argv` and `named_files`. A failure gives the cause and the cure. */
bool entrant_resolve(Entrant *entrant, Problem *problem);

/* The same for its build command. */
bool entrant_resolve_build(const Entrant *entrant, Words *argv, Problem *problem);

/* What its files are to be found from. A bot that is not a folder must be resolved first. */
Subject entrant_subject(const Entrant *entrant, bool may_write);

#endif
