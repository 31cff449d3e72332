/* What the `files` of a bot.json match. */
#ifndef FLIP7_ROSTER_LISTED_H
#define FLIP7_ROSTER_LISTED_H

#include "referee/base/words.h"

/* Adds the files, sorted and each once, as seen from `folder`. A matched folder stands for all that it holds.
 */
bool listed_files(Words *names, const char *folder, const Words *patterns, Problem *problem);

#endif
