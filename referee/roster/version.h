/* The digests that say which bot an entrant is. */
#ifndef FLIP7_ROSTER_VERSION_H
#define FLIP7_ROSTER_VERSION_H

#include "referee/roster/bot.h"

/* Sets `version`, `former_version`, `program` and `likeness`, once the bot is resolved and has its code. */
bool bot_find_version(Bot *entrant, Problem *problem);

#endif
