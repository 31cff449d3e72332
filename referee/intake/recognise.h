/* Working out how to run a folder that has no bot.json. */
#ifndef FLIP7_INTAKE_RECOGNISE_H
#define FLIP7_INTAKE_RECOGNISE_H

#include "referee/base/words.h"

/* The name of the file to run, which the caller frees. A failure lists what is there, and shows the bot.json
 * that would settle it. */
char *recognise_main_file(const char *folder, Problem *problem);

/* Adds the words that run that file, and those that build it, if it needs building. */
bool recognise_commands(const char *folder, const char *file, Words *command, Words *build, Problem *problem);

#endif
