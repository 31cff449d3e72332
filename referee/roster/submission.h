/* Bots as people hand them in. */
#ifndef FLIP7_ROSTER_SUBMISSION_H
#define FLIP7_ROSTER_SUBMISSION_H

#include "referee/roster/bot.h"

/* Whether it is a file that must be unpacked, built or mended before it can play. */
bool submission_is_file(const char *path);

/* Makes the entrant the bot in that folder or file, with its `arguments` and `extra_env` added; or marks it
 * broken. */
void submission_load(Bot *entrant, const char *path);

#endif
