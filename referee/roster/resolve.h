/* From a command as typed to the program that runs. */
#ifndef FLIP7_ROSTER_RESOLVE_H
#define FLIP7_ROSTER_RESOLVE_H

#include "referee/roster/bot.h"
#include "referee/roster/manifest.h"

/* Sets `argv`, as seen from `dir`: the bot's own, or a copy of that. A failure gives the cause and the cure.
 */
bool bot_resolve(Bot *bot, const char *dir, Problem *problem);

/* The same for its build command. */
bool bot_resolve_build(const Bot *bot, const char *dir, Words *argv, Problem *problem);

/* What decides its files. A bot that is no folder must be resolved first. */
Scope bot_scope(const Bot *bot, const Words *rivals, bool is_sandboxed);

#endif
