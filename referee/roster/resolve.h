/* From a command as typed to the program that runs. */
#ifndef FLIP7_ROSTER_RESOLVE_H
#define FLIP7_ROSTER_RESOLVE_H

#include "referee/roster/bot.h"
#include "referee/intake/language.h"

/* Sets `argv` and `named_files`. A failure gives the cause and the cure. */
bool bot_resolve(Bot *entrant, Problem *problem);

/* The same for its build command. */
bool bot_resolve_build(const Bot *entrant, Words *argv, Problem *problem);

/* What its files are to be found from. A bot that is not a folder must be resolved first. */
Subject entrant_subject(const Bot *entrant, bool may_write);

#endif
