/* From a command as typed to the program that runs, and the version of the bot that it is. */
#ifndef FLIP7_FIELD_RESOLVE_H
#define FLIP7_FIELD_RESOLVE_H

#include "referee/roster/entrant.h"

/* Whether the word names a program that runs other people's code, such as python3 or java. */
bool is_interpreter(const char *word);

/* Sets `argv` and `named_files`. A failure gives the cause and the cure. */
bool entrant_resolve(Entrant *entrant, Problem *problem);

/* The same for its build command. */
bool entrant_resolve_build(const Entrant *entrant, Words *argv, Problem *problem);

/* Sets `version`, once the bot is built and resolved. */
bool entrant_find_version(Entrant *entrant, Problem *problem);

#endif
